#include "cli/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "cli/summary.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/catalogue.hpp"

#include <fmt/format.h>

namespace manafield::cli {

namespace {

/// Whoever presses Ctrl+C may have started the wrong run, and would not want it in place of their old files.
[[noreturn]] void stopEarly(Outputs& outputs, const Display& display, std::uint64_t steps) {
    const bool abandoned = calledOff();
    abandoned ? outputs.finishLog() : outputs.finish(display);
    throw std::runtime_error(
        fmt::format("stopped after {} steps; {}", steps,
                    abandoned ? "no --out file was changed" : "the files hold the run so far"));
}

/// Returns the milliseconds per step. The first step allocates and compiles, so it counts only if it is alone.
double advance(Simulation& simulation, std::uint64_t steps, Outputs& outputs, const Outlook& outlook) {
    const std::atomic<bool>* interrupted = outputs.any() ? &catchInterrupts() : nullptr;
    constexpr std::uint64_t trailSteps = 60;
    Progress progress("running");
    double seconds = 0;
    for (std::uint64_t step = 0; step < steps; ++step) {
        if (interrupted && *interrupted) {
            progress.erase();
            stopEarly(outputs, outlook.display, step);
        }
        outputs.beforeStep(outlook);
        if (step + trailSteps >= steps)
            outputs.leaveTrails(outlook.display);
        const Stopwatch stopwatch;
        simulation.step();
        seconds = (step == 1 ? 0 : seconds) + stopwatch.seconds();
        outputs.afterStep(simulation.events().take());
        progress.show(static_cast<double>(step + 1) / static_cast<double>(steps));
    }
    return 1000 * seconds / static_cast<double>(std::max<std::uint64_t>(steps, 2) - 1);
}

} // namespace

int run(const Options& options) {
    if (options.steps && options.seconds)
        throw InputError("give --steps or --seconds, not both");
    std::optional<Start> start =
        openStart(options.scene("run playground --seconds 5 --out picture.png"), options.settings);
    const auto effects = options.effectsOff ? nullptr : readEffects(options.effects);
    Inputs inputs(sceneOf(*start));
    if (options.effects)
        inputs.addEffects(*options.effects, effects.get());
    checkOutputs(options, inputs);
    HeadlessEngine engine = options.openEngine();
    if (outputsNeedGl(options))
        engine.requireGl();

    Simulation simulation(*start, engine.choice(), options.solver);
    start.reset(); // a save is as large as the particles
    const State& state = simulation.state();
    warnOfSolver(simulation);
    const auto stepsInSeconds =
        static_cast<std::uint64_t>(std::llround(options.seconds.value_or(10) / state.scene.rules.timestep));
    Outputs outputs(options, simulation);
    double milliseconds = 0;
    try {
        milliseconds = advance(simulation, options.steps.value_or(stepsInSeconds), outputs,
                               {state.scene.display, {}, effects});
    } catch (const gl::Fault&) { // every row so far has been checked
        outputs.finishLog();
        throw;
    }
    outputs.finish(state.scene.display);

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
