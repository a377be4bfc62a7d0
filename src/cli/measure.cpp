#include "cli/measure.hpp"

#include "chart/picture_file.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "core/errors.hpp"
#include "io/catalogue.hpp"

#include "io/inputs.hpp"
#include "lab/refill_report.hpp"
#include "lab/sweep_report.hpp"

#include <fmt/format.h>

namespace manafield::cli {

Json jsonOf(const Refill& refill) {
    const auto orNull = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
    return {{"half_refill_s", orNull(refill.half.mean())},
            {"half_refill_sd", orNull(refill.half.deviation())},
            {"half_refill_sites", refill.half.values.size()},
            {"ninety_refill_s", orNull(refill.ninety.mean())},
            {"ninety_refill_sd", orNull(refill.ninety.deviation())},
            {"ninety_refill_sites", refill.ninety.values.size()},
            {"evenness", refill.evenness},
            {"drain_per_s", orNull(refill.drain.mean())},
            {"drain_sd", orNull(refill.drain.deviation())},
            {"drain_steady", refill.drainSteady},
            {"radius", refill.trial.radius},
            {"sites", refill.count.tried},
            {"disc_count", orNull(refill.count.mean())},
            {"particles", refill.particles},
            {"settled", refill.settled},
            {"crowded", refill.crowdedFrom.has_value()},
            {"remarks", remarksOf(refill)}};
}

void printFigures(const Refill& refill) {
    for (const auto& [name, figure] : figuresOf(refill))
        fmt::print("{:<12}{}\n", name, figure);
    if (refill.count.tried > 1)
        fmt::print("Means and standard deviations over {} of radius {:g}: {} for half, {} for 90%, {} for "
                   "the drain.\n",
                   refill.trial.at ? "moments of one disc" : "discs", refill.trial.radius, refill.half.tried,
                   refill.ninety.tried, refill.drain.tried);
    for (const std::string& remark : remarksOf(refill))
        fmt::print("{}\n", remark);
}

Json jsonOf(std::span<const Refill> terrains) {
    Json json = Json::object();
    for (const Refill& refill : terrains)
        json[refill.trial.terrain] = jsonOf(refill);
    return json;
}

void printFigures(std::span<const Refill> terrains) {
    for (const Refill& refill : terrains) {
        fmt::print("{}{}\n", &refill == terrains.data() ? "" : "\n",
                   refill.trial.terrain == "none" ? "With no terrain:" : "On " + refill.trial.terrain + ':');
        printFigures(refill);
    }
}

int measure(const Options& options) {
    const Start start = openStart(options.scene("measure mana --radius 100"), options.settings);
    for (const std::filesystem::path& path : options.outputs) {
        requireWritable(path, {".png", ".svg", ".csv"});
        Inputs(sceneOf(start)).requireSpared(path);
    }
    const HeadlessEngine engine = options.openEngine();
    Simulation simulation(start, engine.choice(), options.solver);
    warnOfSolver(simulation);
    Progress progress("measuring", true);
    const Watcher watcher = [&](double share) { progress.show(share); };
    const bool byTerrain = !terrainsToMeasure(sceneOf(start), options.trial).empty();
    const std::vector<Refill> refills = byTerrain
                                            ? measureEachTerrain(simulation, options.trial, watcher)
                                            : std::vector{measureRefill(simulation, options.trial, watcher)};
    progress.erase();
    if (options.json)
        print(byTerrain ? Json{{"terrains", jsonOf(refills)}} : jsonOf(refills.front()));
    else
        byTerrain ? printFigures(refills) : printFigures(refills.front());

    std::string table = byTerrain ? "terrain,time_s,share\n" : "time_s,share\n";
    for (const Refill& refill : refills)
        for (const Point point : meanCurveOf(refill))
            table += fmt::format("{}{:.5g},{:.4g}\n", byTerrain ? textField(refill.trial.terrain) + ',' : "",
                                 point.x, point.y);
    for (const std::filesystem::path& path : options.outputs)
        if (extensionOf(path) == ".csv")
            writeFile(path, table);
        else
            chart::writeChart(path, [&](chart::Canvas& canvas, chart::Area area) {
                (byTerrain ? chartOf(refills) : chartOf(refills.front())).draw(canvas, area);
            });
    return 0;
}

} // namespace manafield::cli
