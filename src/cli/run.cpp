#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "cli/summary.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/catalogue.hpp"
#include "platform/signals.hpp"

#include <fmt/format.h>

namespace manafield::cli {

namespace {

/// Whoever presses Ctrl+C may have started the wrong run, and would not want it in place of their old files.
[[noreturn]] void stopEarly(const Options& options, Playback& playback, const Overlays& overlays,
                            std::uint64_t steps) {
    const bool abandoned = calledOff();
    abandoned ? finishLog(options, playback) : finishOutputs(options, playback, overlays);
    throw std::runtime_error(
        fmt::format("stopped after {} steps; {}", steps,
                    abandoned ? "no --out file was changed" : "the files hold the run so far"));
}

/// Such as "3 fire, 4 water and 0 steam".
std::string countsOf(const State& state) {
    const PolarityTable& table = state.scene.rules.polarities;
    std::string counts;
    for (const Polarity polarity : table.all())
        counts += fmt::format("{}{} {}",
                              counts.empty()                   ? ""
                              : polarity == table.all().back() ? " and "
                                                               : ", ",
                              withSeparators(state.census[polarity]), table[polarity].name);
    return counts;
}

void play(const Options& options, Playback& playback, const ViewSettings& view) {
    playback.clock().owe(options.seconds.value_or(10));
    const std::uint64_t steps = options.steps.value_or(playback.stepsDue());
    const std::atomic<bool>* interrupted =
        options.log || !options.outputs.empty() ? &catchInterrupts() : nullptr;
    constexpr std::uint64_t trailSteps = 60;
    const bool leavesTrails = view.overlays.trails && outputsHoldAPicture(options);
    Progress progress("running");
    for (std::uint64_t step = 0; step < steps; ++step) {
        if (interrupted && *interrupted) {
            progress.erase();
            stopEarly(options, playback, view.overlays, step);
        }
        if (leavesTrails && step + trailSteps >= steps)
            playback.picture(view.overlays, options.film.size);
        playback.step(view, [&] { playback.simulation().step(); });
        progress.show(static_cast<double>(step + 1) / static_cast<double>(steps));
    }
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
    Playback playback(simulation);
    startOutputs(options, playback);
    try {
        play(options, playback, {state.scene.overlays, {}, effects});
    } catch (const gl::Fault&) { // every row so far has been checked
        finishLog(options, playback);
        throw;
    }
    finishOutputs(options, playback, state.scene.overlays);

    const double milliseconds = 1000 * playback.clock().meanSeconds();
    if (options.json)
        print(summaryOf(simulation, milliseconds));
    else
        fmt::print("step {} ({:.4g} s): {} particles, {}\n{:.{}f} ms a step: {} "
                   "engine, {}, on {}\n",
                   state.step, state.time, withSeparators(state.census.total()), countsOf(state), milliseconds,
                   milliseconds < 10 ? 3 : 1, nameOf(simulation.engine().kind()), describe(simulation.plan()),
                   simulation.engine().device());
    return 0;
}

} // namespace manafield::cli
