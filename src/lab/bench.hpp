#pragma once

#include "check/accuracy.hpp"
#include "sim/simulation.hpp"

namespace manafield {

struct Benchmark {
    Plan plan;
    std::size_t particles = 0;
    std::size_t steps = 0;
    /// Whole steps: planning, gizmos and the read-back included.
    double meanSeconds = 0;
    double medianSeconds = 0;
    /// Totals over the same steps, run again: timing the stages slows them a little.
    Profile profile;
    /// At the first timed step.
    PushError error;
    double allowedError = 0;
};

struct BenchLength {
    std::size_t steps = 100;
    /// Stops sooner, after at least three steps, once this much time has gone.
    double mostSeconds = 2;
};

/// Times the steps that follow one untimed step, which allocates and compiles.
Benchmark benchmark(Simulation& simulation, BenchLength length, const Workers& workers);

} // namespace manafield
