#include "app/app.hpp"
#include "app/files.hpp"
#include "app/settings.hpp"
#include "check/trust.hpp"
#include "cli/commands.hpp"
#include "cli/devices.hpp"
#include "cli/interrupt.hpp"
#include "cli/outputs.hpp"
#include "cli/summary.hpp"
#include "core/workers.hpp"
#include "gl/device.hpp"
#include "io/catalogue.hpp"

namespace manafield::cli {

std::shared_ptr<void> openWindowContext() {
    auto window = std::make_shared<app::Window>("", false);
    window->useSimulationContext();
    return window;
}

int window(const Options& options) {
    const std::string name = options.scenes.empty() ? std::string(defaultSceneName) : options.scenes.front();
    std::optional<Start> start = openStart(name, options.settings);
    if (options.effects)
        readEffects(options.effects); // a mistake in it is bad input, and not a notice in the window
    Inputs inputs = app::inputsOfWindow(options.effects.value_or(app::ownEffectsPath()));
    inputs.add(sceneOf(*start));
    checkOutputs(options, inputs);
    EngineChoice engine{EngineKind::gpu, options.threads, options.shaderSources()};
    const std::atomic<bool>& interrupted = catchInterrupts();

    app::Window window(options.device);
    const bool software = gl::Device::current().software;
    std::optional<std::string> notice;
    if (options.engine)
        engine.kind = *options.engine;
    else
        std::tie(engine.kind, notice) = automaticEngine();
    if (notice) // the self-test may have lost the contexts
        window.reopen();
    if (engine.threads == 0) // drawing needs a core too, and in software half of them
        engine.threads = std::max(software ? availableCores() / 2 : availableCores() - 1, 1U);
    window.useSimulationContext();
    Simulation simulation(*start, engine, options.solver);
    start.reset(); // a save is as large as the particles
    warnOfSolver(simulation);

    Outputs outputs(options, simulation);
    const app::StepHooks hooks{std::bind_front(&Outputs::beforeStep, &outputs),
                               std::bind_front(&Outputs::afterStep, &outputs),
                               std::bind_front(&Outputs::forgetGl, &outputs)};
    const app::Outcome outcome = app::show(window, simulation,
                                           {hooks, engine, notice, options.shaders, options.effects,
                                            options.effectsOff, options.paused, options.frames, interrupted});
    outputs.finish(outcome.display);
    if (options.json) {
        const auto frames = static_cast<double>(std::max<std::uint64_t>(outcome.frames, 1));
        Json json = summaryOf(simulation, 1000 * outcome.totals.meanStepSeconds);
        json["frames"] = outcome.frames;
        json["fps"] = frames / outcome.seconds;
        json["ms_per_frame"] = 1000 * outcome.busySeconds / frames;
        json["rewind"] = {{"steps", outcome.totals.rewindSteps},
                          {"bytes", outcome.totals.historyBytes},
                          {"cost", outcome.totals.rewindCost}};
        print(json);
    }
    return 0;
}

} // namespace manafield::cli
