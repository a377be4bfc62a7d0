#include "cli/commands.hpp"
#include "cli/measure.hpp"
#include "cli/progress.hpp"
#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "io/inputs.hpp"
#include "io/save.hpp"
#include "io/scene_writer.hpp"
#include "lab/tuner.hpp"
#include "platform/terminal.hpp"
#include "sim/scene_keys.hpp"

#include <fmt/format.h>

#include <numbers>

namespace manafield::cli {

namespace {

/// Recovery with no place is tuned on each terrain whose discs hold enough to time. Any other key has one goal.
std::vector<TuningGoal> goalsFor(const Scene& scene, const TuningGoal& goal) {
    std::vector<TuningGoal> goals;
    for (const std::string& name :
         goal.key == "recovery" ? terrainsToMeasure(scene, goal.trial) : std::vector<std::string>())
        if (const TerrainId id = scene.terrain.find(name);
            id != 0 && scene.terrain[id].levelOf(scene.rules.polarities.chosen(
                           scene.rules.polarities.spelled(goal.trial.polarity, affectedParameter()))) *
                               std::numbers::pi * std::pow(goal.trial.radius, 2) >
                           5 * levelArea) {
            goals.push_back(goal);
            goals.back().trial.terrain = name;
        }
    return goals.empty() ? std::vector{goal} : goals;
}

Json jsonOfTunings(std::span<const Tuning> tunings, std::span<const Refill> terrains) {
    const Tuning& last = tunings.back();
    Json json{{"key", last.key}, {"from", last.from}, {"value", last.to}, {"limit", last.scene.rules.limit}};
    if (last.core)
        json["core"] = *last.core;
    json.update(jsonOf(last.check));
    if (terrains.empty())
        return json;
    json["terrains"] = jsonOf(terrains);
    for (const Tuning& tuning : tunings)
        json["terrains"][tuning.check.trial.terrain]["tuned"] = {
            {"key", tuning.key}, {"from", tuning.from}, {"value", tuning.to}};
    return json;
}

void printTunings(const TuningGoal& goal, std::span<const Tuning> tunings, std::span<const Refill> terrains) {
    const Tuning& last = tunings.back();
    std::vector<std::string_view> places;
    for (const Tuning& tuning : tunings) {
        fmt::print("{} = {:g}, from {:g}\n", tuning.key, tuning.to, tuning.from);
        places.emplace_back(tuning.check.trial.terrain);
    }
    if (last.scene.terrain.empty())
        fmt::print("rules.limit = {}, which holds the density\n", last.scene.rules.limit);
    if (last.core)
        fmt::print("rules.core = {:g}, which keeps its share of the range\n", *last.core);
    if (goal.scalesFields())
        fmt::print(
            "The fields of gizmos, and their defaults, are scaled to keep their balance with the push.\n");
    if (places.size() < terrains.size())
        fmt::print("Only {} {} tuned, and other terrain refills in its own time.{}\n",
                   fmt::join(places, " and "), places.size() == 1 ? "was" : "were",
                   goal.key == "recovery" ? " Its discs hold too few particles to tune by."
                                          : " To tune each terrain, use --adjust recovery.");
    fmt::print("\nOn another seed, once the field has settled from its fills:\n");
    terrains.empty() ? printFigures(last.check) : printFigures(terrains);
}

} // namespace

int tune(const Options& options) {
    const Start start = openStart(options.scene("tune ring --refill 10 --out tuned.toml"), options.settings);
    if (!options.refill)
        throw InputError("tune needs the half-refill time to aim for, such as --refill 10");
    for (const std::filesystem::path& path : options.outputs) {
        requireWritable(path, {".toml"});
        Inputs(sceneOf(start)).requireSpared(path);
    }
    const auto* saved = std::get_if<Restore>(&start);
    if (saved)
        requireEffectOnSave(options.adjust, sceneOf(start).origin->name);
    const Scene scene = saved ? sceneOfCounts(saved->snapshot->state) : sceneOf(start);
    const TuningGoal goal{*options.refill, fullKey(options.adjust), options.trial};

    const HeadlessEngine engine = options.openEngine();
    const Solver solver = options.solver.value_or(Solver::automatic);
    const std::vector<TuningGoal> goals = goalsFor(scene, goal);
    const bool byTerrain = !terrainsToMeasure(scene, goal.trial).empty();
    Progress progress("tuning", true);
    std::vector<Tuning> tunings;
    const Watcher watcher = [&](double share) {
        progress.show((static_cast<double>(tunings.size()) + share) /
                      static_cast<double>(goals.size() + (byTerrain ? 1 : 0)));
    };
    for (const TuningGoal& each : goals)
        tunings.push_back(
            tuneRefill(tunings.empty() ? scene : tunings.back().scene, each, engine.choice(), solver, watcher));
    const Tuning& tuning = tunings.back();
    const std::vector<Refill> terrains =
        byTerrain ? measureEachTerrain(Simulation(tuning.scene, engine.choice(), solver), goal.trial, watcher)
                  : std::vector<Refill>();
    progress.erase();
    options.json ? print(jsonOfTunings(tunings, terrains)) : printTunings(goal, tunings, terrains);
    for (const std::filesystem::path& path : options.outputs)
        if (const auto remark = writeScene(path, tuning.scene))
            printMessage(*remark);
    if (options.outputs.empty() && !options.json)
        fmt::print("No scene was written. Add --out tuned.toml for that.\n");
    return 0;
}

} // namespace manafield::cli
