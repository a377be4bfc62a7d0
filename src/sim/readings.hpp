#pragma once

#include "sim/simulation.hpp"

namespace manafield {

/// One of the values that a gizmo's kind lists as its readings.
struct GizmoReading {
    std::uint64_t id;
    const GizmoKind* kind;
    std::string_view key;
    double value;
};

/// What the plots and the log show of one moment.
struct Readings {
    std::uint64_t step = 0;
    double time = 0;
    Census census;
    /// All particles so far, of any cause.
    std::uint64_t created = 0;
    std::uint64_t removed = 0;
    double evenness = std::numeric_limits<double>::quiet_NaN();
    std::vector<GizmoReading> gizmos{};
};

/// All but the evenness.
Readings readingsOf(const State& state);

/// Evenness reads every particle, so a meter keeps it for one step per `particlesPerStep` of them.
class Meter {
public:
    explicit Meter(std::size_t particlesPerStep) : particlesPerStep_(particlesPerStep) {}

    Readings read(const Simulation& simulation);

private:
    std::size_t particlesPerStep_;
    double evenness_ = 0;
    std::optional<std::uint64_t> measuredAt_;
};

} // namespace manafield
