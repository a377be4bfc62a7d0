#include "cli/measure.hpp"

#include "chart/picture_file.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "io/inputs.hpp"
#include "lab/refill_report.hpp"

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
        fmt::print("Means and standard deviations over discs of radius {:g}: {} for half, {} for 90%, {} for "
                   "the drain.\n",
                   refill.trial.radius, refill.half.tried, refill.ninety.tried, refill.drain.tried);
    for (const std::string& remark : remarksOf(refill))
        fmt::print("{}\n", remark);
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
    Progress progress("measuring");
    const Refill refill = measureRefill(simulation, options.trial, [&](double share) { progress.show(share); });
    progress.erase();
    options.json ? print(jsonOf(refill)) : printFigures(refill);

    std::string table = "time_s,share\n";
    for (const Point point : meanCurveOf(refill))
        table += fmt::format("{:.5g},{:.4g}\n", point.x, point.y);
    for (const std::filesystem::path& path : options.outputs)
        if (extensionOf(path) == ".csv")
            writeFile(path, table);
        else
            chart::writeChart(
                path, [&](chart::Canvas& canvas, chart::Area area) { chartOf(refill).draw(canvas, area); });
    return 0;
}

} // namespace manafield::cli
