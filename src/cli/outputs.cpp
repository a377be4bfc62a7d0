#include "cli/outputs.hpp"

#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "io/particle_csv.hpp"
#include "io/scene_writer.hpp"
#include "platform/gl_error.hpp"
#include "platform/terminal.hpp"

#include <fmt/format.h>
#include <set>

namespace manafield::cli {

namespace {

enum class Format : std::uint8_t { csv, toml, mfsave, png, mp4, gif };

Format formatOf(const std::filesystem::path& path) {
    constexpr std::array<std::string_view, 6> extensions{".csv", ".toml", ".mfsave", ".png", ".mp4", ".gif"};
    return static_cast<Format>(
        chooseName(fmt::format("--out {}: the extension", utf8Of(path)), utf8Of(path.extension()), extensions));
}

bool anyOutput(const Options& options, std::initializer_list<Format> formats) {
    return std::any_of(options.outputs.begin(), options.outputs.end(), [&](const auto& path) {
        return std::find(formats.begin(), formats.end(), formatOf(path)) != formats.end();
    });
}

void writeOutput(const std::filesystem::path& path, Playback& playback, const Overlays& overlays,
                 std::optional<glm::ivec2> size) {
    const Simulation& simulation = playback.simulation();
    Inputs(simulation.state().scene).requireSpared(path);
    switch (formatOf(path)) {
    case Format::csv:
        return writeParticleCsv(path, simulation.snapshot());
    case Format::toml:
        if (const auto remark = writeScene(path, simulation.snapshot().shownWith(overlays).state.sceneToKeep()))
            printMessage(*remark);
        return;
    case Format::mfsave:
        return writeSave(path, simulation.snapshot().shownWith(overlays));
    case Format::png:
        return writePng(path, playback.picture(overlays, size));
    case Format::mp4:
    case Format::gif:
        return playback.stopFilm(path, {overlays})->commit();
    }
}

} // namespace

void checkOutputs(const Options& options, const Inputs& inputs) {
    std::vector<std::filesystem::path> paths = options.outputs;
    std::for_each(paths.begin(), paths.end(), formatOf);
    if (options.log) {
        if (extensionOf(*options.log) != ".csv")
            throw InputError(fmt::format("--log {}: the log is a .csv file", utf8Of(*options.log)));
        paths.push_back(*options.log);
    }
    for (const std::filesystem::path& path : paths) {
        inputs.requireSpared(path);
        const OutputFile trial(path);
    }
    const auto same = [&](const auto& path) { return sameFile(path, paths.back()); };
    if (options.log && std::any_of(paths.begin(), paths.end() - 1, same))
        throw InputError(fmt::format("--log and --out both name {}", utf8Of(*options.log)));
}

bool outputsNeedGl(const Options& options) {
    return anyOutput(options, {Format::png, Format::mp4, Format::gif});
}

bool outputsHoldAPicture(const Options& options) {
    return anyOutput(options, {Format::png});
}

void startOutputs(const Options& options, Playback& playback) {
    if (options.log)
        playback.startLog(*options.log);
    for (const std::filesystem::path& path : options.outputs)
        if (formatOf(path) == Format::mp4 || formatOf(path) == Format::gif)
            playback.startFilm(path, options.film);
}

void finishLog(const Options& options, Playback& playback) {
    if (options.log) // in the window, the scene may have gained inputs since the start
        Inputs(playback.simulation().state().scene).requireSpared(*options.log);
    playback.finishLog();
}

void finishOutputs(const Options& options, Playback& playback, const Overlays& overlays) {
    std::vector<std::string> failures;
    const auto attempt = [&](const std::filesystem::path& path, const auto& work) {
        try {
            work();
        } catch (const gl::Fault& fault) {
            failures.push_back(
                fmt::format("{} was not written, because the GPU failed: {}", utf8Of(path), fault.what()));
        } catch (const std::runtime_error& error) {
            failures.emplace_back(error.what());
        }
    };
    attempt({}, [&] { finishLog(options, playback); });
    // Scenes come last, so that a copy that one makes of a picture or table takes no other output's name.
    for (const bool scenes : {false, true})
        for (const std::filesystem::path& path : std::set(options.outputs.begin(), options.outputs.end()))
            if ((formatOf(path) == Format::toml) == scenes)
                attempt(path, [&] { writeOutput(path, playback, overlays, options.film.size); });
    if (!failures.empty())
        throw std::runtime_error(fmt::to_string(fmt::join(failures, "\n")));
}

} // namespace manafield::cli
