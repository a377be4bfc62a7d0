#include "chart/picture_file.hpp"
#include "cli/commands.hpp"
#include "cli/measure.hpp"
#include "cli/progress.hpp"
#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "io/inputs.hpp"
#include "lab/sites.hpp"
#include "lab/sweep_report.hpp"
#include "platform/terminal.hpp"
#include "platform/workers.hpp"
#include "sim/scene_keys.hpp"

#include <fmt/format.h>

#include <atomic>
#include <fstream>
#include <iostream>
#include <list>
#include <mutex>

namespace manafield::cli {

namespace {

class Sweep {
public:
    explicit Sweep(const Options& options)
        : options_(options), name_(options.scene("sweep ring --vary rules.range=10..40:7 --out sweep.csv")),
          grid_(options.variations) {
        const Start start = openedAt(0);
        std::vector<std::string> terrains = terrainsToMeasure(sceneOf(start), options.trial);
        if (varies("recovery"))
            std::erase(terrains, "none");
        if (!terrains.empty() && !varies("terrain"))
            grid_.add({"terrain", terrains});
        std::tie(first_, end_) = grid_.shard(options.shard);
        written_ = first_;
        for (const std::filesystem::path& path : options.outputs) {
            requireWritable(path, {".csv", ".png", ".svg"});
            if (extensionOf(path) != ".csv" && grid_.variations().size() > 2)
                throw InputError(varies("terrain") ? "a chart shows one or two keys, and the terrain counts as "
                                                     "one. Give --terrain or --at, or write a .csv"
                                                   : "a chart shows one or two keys; for more, write a .csv");
        }
    }

    void run() {
        // Small fields go faster side by side, one to a core, than one after another on a GPU.
        constexpr std::size_t fewestForGpu = 30'000;
        Options opening = options_;
        if (checkValues() < fewestForGpu)
            opening.engine = opening.engine.value_or(EngineKind::cpu);
        const HeadlessEngine engine = opening.openEngine();
        const Workers workers(engine.choice().kind == EngineKind::gpu ? 1 : options_.threads);
        EngineChoice choice = engine.choice();
        choice.threads = workers.threads() > 1 ? 1 : choice.threads;

        for (const std::filesystem::path& path : options_.outputs)
            if (extensionOf(path) == ".csv")
                tables_.emplace_back(path, path);
        if (first_ == 0)
            write(sweepHeader(grid_));
        // Each thread takes the next point, so that rows finish nearly in order.
        std::atomic<std::size_t> next = first_;
        workers.forEach(workers.threads(), [&](std::size_t) {
            try {
                for (std::size_t point = 0; (point = next++) < end_;)
                    measureAt(point, choice);
            } catch (...) {
                next = end_;
                throw;
            }
        });
        progress_.erase();
        report();
    }

private:
    std::optional<std::string> valueAt(std::size_t point, std::string_view key) const {
        for (std::size_t i = 0; i < grid_.variations().size(); ++i)
            if (grid_.variations()[i].key == key)
                return grid_.valuesAt(point)[i];
        return std::nullopt;
    }

    bool varies(std::string_view key) const { return valueAt(0, key).has_value(); }

    RefillTrial trialAt(std::size_t point) const {
        RefillTrial trial = options_.trial;
        trial.terrain = valueAt(point, "terrain").value_or(trial.terrain);
        return trial;
    }

    /// With all that is varied but the terrain and its recovery.
    Start openedAt(std::size_t point) const {
        std::vector<std::string> settings = options_.settings;
        const std::vector<std::string> values = grid_.valuesAt(point);
        for (std::size_t i = 0; i < values.size(); ++i)
            if (const std::string& key = grid_.variations()[i].key; key != "recovery" && key != "terrain")
                settings.push_back(key + '=' + values[i]);
        return openStart(name_, settings);
    }

    Start startAt(std::size_t point) const {
        Start start = openedAt(point);
        const std::optional<std::string> recovery = valueAt(point, "recovery");
        if (!recovery)
            return start;
        Scene scene = sceneOf(start);
        const SceneKey key = SceneKey::find(scene, keyAtPlace(scene, trialAt(point), "recovery"));
        key.write(scene, key.parameter.accept(*recovery));
        const auto* saved = std::get_if<Restore>(&start);
        if (!saved)
            return LoadScene{scene};
        auto snapshot = std::make_shared<Snapshot>(*saved->snapshot);
        snapshot->state.scene = scene;
        return Restore{snapshot};
    }

    /// Opens the scene with each value once, so that a bad one is reported now, and so is an output that would
    /// replace a file that one of them names. Returns the most particles.
    std::size_t checkValues() const {
        std::size_t most = 0;
        Inputs inputs;
        std::size_t stride = grid_.size();
        for (const Variation& variation : grid_.variations()) {
            stride /= variation.values.size();
            for (std::size_t i = 0; i < variation.values.size(); ++i) {
                const Start start = startAt(i * stride);
                most = std::max(most, sceneOf(start).particlesAtStart());
                inputs.add(sceneOf(start));
                terrainOf(sceneOf(start), trialAt(i * stride));
            }
        }
        for (const std::filesystem::path& path : options_.outputs)
            inputs.requireSpared(path);
        return most;
    }

    void measureAt(std::size_t point, const EngineChoice& choice) {
        Simulation simulation(startAt(point), choice, options_.solver);
        Refill refill = measureRefill(simulation, trialAt(point), [&](double share) {
            const std::lock_guard lock(mutex_);
            if (point == written_)
                progress_.show((static_cast<double>(measured_.size()) + share) /
                               static_cast<double>(end_ - first_));
        });
        refill.curves.clear();
        const std::lock_guard lock(mutex_);
        measured_.emplace(point, std::move(refill));
        for (; measured_.contains(written_); ++written_)
            write(sweepRow(grid_, written_, measured_.at(written_)));
    }

    void write(const std::string& line) {
        for (auto& [path, stream] : tables_)
            if (!(stream << line << std::flush))
                throw std::system_error(errno, std::generic_category(), "cannot write " + utf8Of(path));
        if (tables_.empty() && !options_.json) {
            progress_.erase();
            std::cout << line << std::flush;
        }
    }

    void report() const {
        for (const std::filesystem::path& path : options_.outputs)
            if (extensionOf(path) != ".csv")
                chart::writeChart(path, [&](chart::Canvas& canvas, chart::Area area) {
                    drawSweep(grid_, measured_, options_.trial.radius, canvas, area);
                });
        if (const auto crowded = std::count_if(measured_.begin(), measured_.end(),
                                               [](const auto& row) { return row.second.crowdedFrom; }))
            printMessage(
                fmt::format("at {} of {} points the field is crowded, and more strength changes nothing",
                            crowded, measured_.size()));
        if (!options_.json)
            return;
        Json rows = Json::array();
        for (const auto& [point, refill] : measured_) {
            Json& row = rows.emplace_back();
            const std::vector<std::string> values = grid_.valuesAt(point);
            for (std::size_t i = 0; i < values.size(); ++i)
                row[grid_.variations()[i].key] =
                    plainNumber(values[i]) ? Json(plainNumber(values[i]).value_or(0)) : Json(values[i]);
            row.update(jsonOf(refill));
        }
        print({{"rows", rows}});
    }

    const Options& options_;
    std::string name_;
    SweepGrid grid_;
    std::size_t first_ = 0;
    std::size_t end_ = 0;

    std::mutex mutex_; // guards what follows
    std::list<std::pair<std::filesystem::path, std::ofstream>> tables_;
    std::map<std::size_t, Refill> measured_;
    std::size_t written_ = 0;
    Progress progress_{"sweeping", true};
};

} // namespace

int sweep(const Options& options) {
    Sweep(options).run();
    return 0;
}

} // namespace manafield::cli
