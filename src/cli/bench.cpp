#include "lab/bench.hpp"

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/summary.hpp"
#include "core/text.hpp"
#include "engines/gpu/gpu_engine.hpp"
#include "io/catalogue.hpp"
#include "platform/gl_device.hpp"

#include <fmt/format.h>

namespace manafield::cli {

namespace {

/// The workloads that the engine gets through in seconds.
std::vector<std::string> defaultScenes(EngineKind engine) {
    const bool gpu = engine == EngineKind::gpu;
    const std::size_t most = engine == EngineKind::reference         ? 2'000
                             : gpu && gl::Device::current().software ? 100'000
                             : gpu                                   ? mostGpuParticles()
                                                                     : 1'000'000;
    std::vector<std::string> names;
    for (const BuiltInScene& scene : builtInScenes())
        if (scene.workload && openScene(scene.name).particlesAtStart() <= most)
            names.push_back(scene.name);
    return names;
}

double pairsPerSecond(const Benchmark& result) {
    return std::pow(result.particles, 2) / result.meanSeconds;
}

Json rowOf(const std::string& scene, const Benchmark& result) {
    const auto steps = static_cast<double>(result.steps);
    Json json{{"scene", scene},
              {"particles", result.particles},
              {"solver", nameOf(result.plan.solver)},
              {"plan", cli::jsonOf(result.plan)},
              {"steps", result.steps},
              {"ms_per_step", 1000 * result.meanSeconds},
              {"median_ms", 1000 * result.medianSeconds},
              {"error", result.error.rms},
              {"allowed_error", result.allowedError},
              {"dispatches_per_step", static_cast<double>(result.profile.dispatches) / steps},
              {"read_backs_per_step", static_cast<double>(result.profile.readBacks) / steps},
              {"bytes_read_per_step", static_cast<double>(result.profile.bytesRead) / steps}};
    if (result.plan.solver == Solver::direct)
        json["pairs_per_second"] = pairsPerSecond(result);
    for (std::size_t stage = 0; stage < stageNames.size(); ++stage)
        json["stages_ms"][std::string(stageNames.at(stage))] = 1000 * result.profile.seconds.at(stage) / steps;
    return json;
}

void printRow(const std::string& scene, const Benchmark& result) {
    const auto steps = static_cast<double>(result.steps);
    fmt::print("{:<12} {:>10} {:>9.3f} {:>9.3f} {:>8.1e}  {}\n", scene, withSeparators(result.particles),
               1000 * result.meanSeconds, 1000 * result.medianSeconds, result.error.rms, describe(result.plan));
    std::vector<std::string> details;
    for (std::size_t stage = 0; stage < stageNames.size(); ++stage)
        if (const double milliseconds = 1000 * result.profile.seconds.at(stage) / steps; milliseconds >= 0.0005)
            details.push_back(fmt::format("{} {:.3f}", stageNames.at(stage), milliseconds));
    if (result.profile.dispatches > 0)
        details.push_back(fmt::format("{:.3g} dispatches, {:.0f} bytes read back",
                                      static_cast<double>(result.profile.dispatches) / steps,
                                      static_cast<double>(result.profile.bytesRead) / steps));
    if (result.plan.solver == Solver::direct)
        details.push_back(fmt::format("{:.3g} pairs/s", pairsPerSecond(result)));
    fmt::print("{:12} {}\n", "", fmt::join(details, ", "));
    std::fflush(stdout);
}

} // namespace

int bench(const Options& options) {
    const HeadlessEngine engine = options.openEngine();
    const std::vector<std::string> names =
        options.scenes.empty() ? defaultScenes(engine.choice().kind) : options.scenes;
    const std::vector<Start> scenes = openStarts(names, options.settings);
    const BenchLength length = options.steps ? BenchLength{*options.steps, largestValue} : BenchLength();
    const Workers workers(options.threads);

    Simulation simulation(Scene(), engine.choice());
    Json json{{"engine", nameOf(engine.choice().kind)},
              {"device", simulation.engine().device()},
              {"results", Json::array()}};
    if (!options.json)
        fmt::print("{} engine on {}\n{:<12} {:>10} {:>9} {:>9} {:>8}  solver, and the stages in ms\n",
                   nameOf(engine.choice().kind), simulation.engine().device(), "scene", "particles", "ms/step",
                   "median", "error");
    Progress progress("timing");
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        progress.show(static_cast<double>(i) / static_cast<double>(scenes.size()));
        simulation.apply(scenes[i]);
        simulation.apply(UseSolver{options.solver.value_or(Solver::automatic)});
        const Benchmark result = benchmark(simulation, length, workers);
        progress.erase();
        warnOfSolver(simulation);
        json["results"].push_back(rowOf(names[i], result));
        if (!options.json)
            printRow(names[i], result);
    }
    if (options.json)
        print(json);
    return 0;
}

} // namespace manafield::cli
