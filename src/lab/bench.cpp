#include "lab/bench.hpp"

namespace manafield {

namespace {

/// A GPU slows its clocks while a scene loads, and needs a few tenths of a second of work to raise them again.
void wake(Engine& engine) {
    const Request changesNothing{.counters = std::vector<Disc>(64)};
    for (const Stopwatch busy; engine.kind() == EngineKind::gpu && busy.seconds() < 0.6;)
        engine.resolve(changesNothing);
}

/// The first steps allocate, compile, and check their error thoroughly.
void warmUp(Simulation& simulation) {
    for (std::uint32_t steps = std::max(simulation.state().errors.thoroughSteps, 1U); steps > 0; --steps)
        simulation.step();
}

} // namespace

Benchmark benchmark(Simulation& simulation, BenchLength length, const Workers& workers) {
    const Snapshot start = simulation.snapshot();
    warmUp(simulation);
    Benchmark result;
    result.plan = simulation.plan();
    result.particles = simulation.state().census.total();

    wake(simulation.engine());
    std::vector<double> seconds;
    const Stopwatch total;
    for (Stopwatch each;
         seconds.size() < length.steps && (seconds.size() < 3 || total.seconds() < length.mostSeconds);) {
        simulation.step();
        seconds.push_back(each.lap());
    }
    result.steps = seconds.size();
    result.meanSeconds = total.seconds() / static_cast<double>(result.steps);
    std::sort(seconds.begin(), seconds.end());
    result.medianSeconds = seconds[seconds.size() / 2];

    simulation.restore(start);
    warmUp(simulation);
    const Snapshot first = simulation.snapshot();
    const std::vector<Push> pushes = simulation.engine().pushes(first.state.scene.rules, simulation.keptPlan());
    wake(simulation.engine());
    simulation.engine().recordInto(&result.profile);
    for (std::size_t step = 0; step < result.steps; ++step)
        simulation.step();
    simulation.engine().recordInto(nullptr);

    const ExactSample sample(first, workers, 5e7);
    result.error = sample.errorOf(sortedById(pushes));
    result.allowedError = sample.allowed();
    return result;
}

} // namespace manafield
