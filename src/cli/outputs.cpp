#include "cli/outputs.hpp"

#include "core/errors.hpp"
#include "core/messages.hpp"
#include "gl/error.hpp"
#include "io/catalogue.hpp"
#include "io/particle_csv.hpp"
#include "io/scene_writer.hpp"

#include <fmt/format.h>

namespace manafield::cli {

namespace {

enum class Format : std::uint8_t { csv, toml, mfsave, png, mp4, gif };

Format formatOf(const std::filesystem::path& path) {
    constexpr std::array<std::string_view, 6> extensions{".csv", ".toml", ".mfsave", ".png", ".mp4", ".gif"};
    return static_cast<Format>(chooseName(fmt::format("--out {}: the extension", path.string()),
                                          path.extension().string(), extensions));
}

bool anyOutput(const Options& options, std::initializer_list<Format> formats) {
    return std::any_of(options.outputs.begin(), options.outputs.end(), [&](const auto& path) {
        return std::find(formats.begin(), formats.end(), formatOf(path)) != formats.end();
    });
}

} // namespace

void checkOutputs(const Options& options, const Inputs& inputs) {
    std::vector<std::filesystem::path> paths = options.outputs;
    std::for_each(paths.begin(), paths.end(), formatOf);
    if (options.log) {
        if (extensionOf(*options.log) != ".csv")
            throw InputError(fmt::format("--log {}: the log is a .csv file", options.log->string()));
        paths.push_back(*options.log);
    }
    for (const std::filesystem::path& path : paths) {
        inputs.requireSpared(path);
        const OutputFile trial(path);
    }
    const auto same = [&](const auto& path) { return sameFile(path, paths.back()); };
    if (options.log && std::any_of(paths.begin(), paths.end() - 1, same))
        throw InputError(fmt::format("--log and --out both name {}", options.log->string()));
}

bool outputsNeedGl(const Options& options) {
    return anyOutput(options, {Format::png, Format::mp4, Format::gif});
}

Outputs::Outputs(const Options& options, Simulation& simulation) : options_(options), simulation_(simulation) {
    if (options.log)
        log_.emplace(*options.log, simulation.state());
    if (outputsNeedGl(options))
        pictures_ = makePictures(simulation, options.film);
    for (const std::filesystem::path& path : options.outputs)
        if (formatOf(path) == Format::mp4 || formatOf(path) == Format::gif)
            pictures_->startFilm(*films_.insert(path).first);
    simulation.events().watch(!films_.empty());
}

template <class Work>
bool Outputs::attempt(const Work& work) {
    try {
        work();
        return true;
    } catch (const gl::Fault&) {
        throw;
    } catch (const std::runtime_error& error) {
        failures_.emplace_back(error.what());
        return false;
    }
}

void Outputs::beforeStep(const Outlook& outlook) {
    std::erase_if(films_, [&](const auto& film) { return !attempt([&] { pictures_->shoot(film, outlook); }); });
}

void Outputs::afterStep(std::span<const Event> events) {
    if (pictures_)
        pictures_->note(events);
    if (log_ && !attempt([&] { log_->add(simulation_); }))
        log_.reset();
}

void Outputs::leaveTrails(const Display& display) {
    if (display.trails && anyOutput(options_, {Format::png}))
        pictures_->picture(display);
}

void Outputs::forgetGl() {
    if (pictures_)
        pictures_->forgetGl();
}

void Outputs::requireSpared(const std::filesystem::path& path) const {
    Inputs(simulation_.state().scene).requireSpared(path);
}

void Outputs::write(const std::filesystem::path& path, const Display& display) {
    requireSpared(path);
    const auto snapshot = [&] { return simulation_.snapshot().shownWith(display); };
    switch (formatOf(path)) {
    case Format::csv:
        return writeParticleCsv(path, snapshot());
    case Format::toml:
        if (const auto remark = writeScene(path, snapshot().state.sceneToKeep()))
            printMessage(*remark);
        return;
    case Format::mfsave:
        return writeSave(path, snapshot());
    case Format::png:
        return writePng(path, pictures_->picture(display));
    case Format::mp4:
    case Format::gif:
        if (films_.contains(path))
            pictures_->finishFilm(path, display);
    }
}

void Outputs::finishLog() {
    if (!log_ || !options_.log)
        return;
    requireSpared(*options_.log);
    log_->commit();
}

void Outputs::finish(const Display& display) {
    // Scenes come last, so that a copy that one makes of a picture or table takes no other output's name.
    const std::set paths(options_.outputs.begin(), options_.outputs.end());
    const auto writeAll = [&](bool scenes) {
        for (const std::filesystem::path& path : paths)
            if ((formatOf(path) == Format::toml) == scenes)
                try {
                    attempt([&] { write(path, display); });
                } catch (const gl::Fault& fault) { // the others may need no GPU
                    failures_.push_back(fmt::format("{} was not written, because the GPU failed: {}",
                                                    path.string(), fault.what()));
                }
    };
    attempt([&] { finishLog(); });
    writeAll(false);
    writeAll(true);
    if (!failures_.empty())
        throw std::runtime_error(fmt::to_string(fmt::join(failures_, "\n")));
}

} // namespace manafield::cli
