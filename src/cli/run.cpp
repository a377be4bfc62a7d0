#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "cli/summary.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/catalogue.hpp"

#include <fmt/format.h>

namespace manafield::cli {

namespace {

/// Returns the milliseconds per step. The first step allocates and compiles, so it counts only if it is alone.
double advance(Simulation& simulation, std::uint64_t steps) {
    Progress progress("running");
    Stopwatch stopwatch;
    for (std::uint64_t step = 0; step < steps; ++step) {
        if (step == 1)
            stopwatch.lap();
        simulation.step();
        progress.show(static_cast<double>(step + 1) / static_cast<double>(steps));
    }
    const double milliseconds = 1000 * stopwatch.seconds();
    return steps == 0 ? 0 : milliseconds / static_cast<double>(std::max<std::uint64_t>(steps - 1, 1));
}

} // namespace

int run(const Options& options) {
    if (options.scenes.empty())
        throw InputError("run needs a scene, such as: manafield run playground --seconds 5 --out picture.png");
    if (options.steps && options.seconds)
        throw InputError("give --steps or --seconds, not both");
    const Scene scene = openScene(options.scenes.front(), options.settings);
    checkOutputs(options);
    HeadlessEngine engine(options);
    if (wantsPicture(options))
        engine.requireGl();

    Simulation simulation(scene, engine.choice(), options.solver.value_or(Solver::automatic));
    warnOfSolver(simulation);
    const auto stepsInSeconds =
        static_cast<std::uint64_t>(std::llround(options.seconds.value_or(10) / scene.rules.timestep));
    const double milliseconds = advance(simulation, options.steps.value_or(stepsInSeconds));
    writeOutputs(options, simulation, engine.choice().shaders);

    const State& state = simulation.state();
    if (options.json)
        print(summaryOf(simulation, milliseconds));
    else
        fmt::print("step {} ({:.4g} s): {} particles, {} positive and {} negative\n{:.3g} ms a step: {} "
                   "engine, {}, on {}\n",
                   state.step, state.time, withSeparators(state.census.total()),
                   withSeparators(state.census.positive), withSeparators(state.census.negative), milliseconds,
                   nameOf(simulation.engine().kind()), describe(simulation.plan()),
                   simulation.engine().device());
    return 0;
}

} // namespace manafield::cli
