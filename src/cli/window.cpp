#include "app/app.hpp"
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/summary.hpp"
#include "core/workers.hpp"
#include "gl/device.hpp"
#include "io/catalogue.hpp"

#include <csignal>

namespace manafield::cli {

namespace {

std::atomic<bool> interrupted = false;

/// The first signal closes the window in good order. A second one ends the process as usual.
extern "C" void interrupt(int signal) {
    interrupted = true;
    std::signal(signal, SIG_DFL);
}

} // namespace

int window(const Options& options) {
    const std::string name = options.scenes.empty() ? std::string(defaultSceneName) : options.scenes.front();
    const Scene scene = openScene(name, options.settings);
    checkOutputs(options);
    EngineChoice engine{EngineKind::gpu, options.threads, options.shaderSources()};
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, interrupt);

    app::Window window;
    const bool software = gl::Device::current().software;
    engine.kind = options.engine.value_or(software ? EngineKind::cpu : EngineKind::gpu);
    if (engine.threads == 0) // drawing needs a core too, and in software half of them
        engine.threads = std::max(software ? availableCores() / 2 : availableCores() - 1, 1U);
    window.useSimulationContext();
    Simulation simulation(scene, engine, options.solver.value_or(Solver::automatic));
    warnOfSolver(simulation);

    const app::Outcome outcome = app::show(window, simulation,
                                           {std::filesystem::path(name).filename(), engine, options.shaders,
                                            options.paused, options.frames, interrupted});
    writeOutputs(options, simulation, outcome.shaders);
    if (options.json) {
        const auto frames = static_cast<double>(std::max<std::uint64_t>(outcome.frames, 1));
        Json json = summaryOf(simulation, 1000 * outcome.meanStepSeconds);
        json["frames"] = outcome.frames;
        json["fps"] = frames / outcome.seconds;
        json["ms_per_frame"] = 1000 * outcome.busySeconds / frames;
        print(json);
    }
    return 0;
}

} // namespace manafield::cli
