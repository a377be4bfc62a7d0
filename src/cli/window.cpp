#include "app/app.hpp"
#include "app/document/files.hpp"
#include "check/trust.hpp"
#include "cli/commands.hpp"
#include "cli/devices.hpp"
#include "cli/outputs.hpp"
#include "cli/summary.hpp"
#include "io/catalogue.hpp"
#include "platform/gl_device.hpp"
#include "platform/signals.hpp"
#include "platform/workers.hpp"

namespace manafield::cli {

std::shared_ptr<void> openWindowContext() {
    auto window = std::make_shared<Window>("", false);
    window->acquire();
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
    if (options.inspect)
        requireWritable(*options.inspect, {".json"});
    EngineChoice engine{EngineKind::gpu, options.threads, options.shaderSources()};
    const std::atomic<bool>& interrupted = catchInterrupts();

    Window window(options.device);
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
    window.acquire();
    Simulation simulation(*start, engine, options.solver);
    start.reset(); // a save is as large as the particles
    warnOfSolver(simulation);

    Playback playback(simulation);
    startOutputs(options, playback);
    const app::Visit visit = app::show(window, playback,
                                       {notice, options.shaders, options.effects, options.effectsOff,
                                        options.paused, options.frames, options.inspect, interrupted});
    finishOutputs(options, playback, visit.overlays);
    if (options.json) {
        const auto frames = static_cast<double>(std::max<std::uint64_t>(visit.frames, 1));
        Json json = summaryOf(simulation, 1000 * playback.clock().meanSeconds());
        json["frames"] = visit.frames;
        json["fps"] = frames / visit.seconds;
        json["ms_per_frame"] = 1000 * visit.busySeconds / frames;
        json["rewind"] = {
            {"steps", visit.rewind.steps}, {"bytes", visit.rewind.bytes}, {"cost", visit.rewind.cost}};
        print(json);
    }
    return visit.gpuGone ? 1 : 0;
}

} // namespace manafield::cli
