#include "sim/readings.hpp"

#include "sim/evenness.hpp"

namespace manafield {

Readings readingsOf(const State& state) {
    Readings readings{state.step, state.time, state.census, totalOf(state.created), totalOf(state.removed)};
    for (const AnyGizmo& gizmo : state.scene.gizmos)
        for (const std::string_view key : gizmo.kind().readings)
            readings.gizmos.push_back({gizmo->id, &gizmo.kind(), key, gizmo.get(key)});
    return readings;
}

Readings Meter::read(const Simulation& simulation) {
    const State& state = simulation.state();
    if (!measuredAt_ || state.step <= *measuredAt_ ||
        (state.step - *measuredAt_) * particlesPerStep_ >= state.census.total()) {
        evenness_ = evennessOf(state.scene.world, simulation.engine().particles());
        measuredAt_ = state.step;
    }
    Readings readings = readingsOf(state);
    readings.evenness = evenness_;
    return readings;
}

} // namespace manafield
