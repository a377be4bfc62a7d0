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

namespace manafield::cli {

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
    Progress progress("tuning");
    const Tuning tuning = tuneRefill(scene, goal, engine.choice(), options.solver.value_or(Solver::automatic),
                                     [&](double share) { progress.show(share); });
    progress.erase();
    if (options.json) {
        Json json{{"key", goal.key},
                  {"from", tuning.from},
                  {"value", tuning.to},
                  {"limit", tuning.scene.rules.limit}};
        if (tuning.core)
            json["core"] = *tuning.core;
        json.update(jsonOf(tuning.check));
        print(json);
    } else {
        fmt::print("{} = {:g}, from {:g}\nrules.limit = {}, which holds the density\n", goal.key, tuning.to,
                   tuning.from, tuning.scene.rules.limit);
        if (tuning.core)
            fmt::print("rules.core = {:g}, which keeps its share of the range\n", *tuning.core);
        if (goal.scalesFields())
            fmt::print(
                "The fields of gizmos, and their defaults, are scaled to keep their balance with the push.\n");
        fmt::print("\nOn another seed, once the field has settled from its fills:\n");
        printFigures(tuning.check);
    }
    for (const std::filesystem::path& path : options.outputs)
        if (const auto remark = writeScene(path, tuning.scene))
            printMessage(*remark);
    if (options.outputs.empty() && !options.json)
        fmt::print("No scene was written. Add --out tuned.toml for that.\n");
    return 0;
}

} // namespace manafield::cli
