#pragma once

#include "core/plan.hpp"
#include "core/profile.hpp"
#include "core/rules.hpp"
#include "engines/cpu/pairs.hpp"
#include <memory>

namespace manafield::cpu {

/// Charges the time since its last use to a stage, if there is a profile.
struct StageTimer {
    Profile* profile = nullptr;
    Stopwatch stopwatch{};

    void finish(Stage stage) {
        if (profile)
            profile->add(stage, stopwatch.lap());
    }
};

struct SolverJob {
    const Workers& workers;
    const Torus& world;
    const Rules& rules;
    const Plan& plan;
    const PairJob& pairs;
    /// If not, the slopes need only give the right crowd.
    bool slopeNeeded;
};

/// The stage that sums the pushes and slopes of sorted particles.
class SolverStage {
public:
    virtual ~SolverStage() = default;
    virtual void sum(const SolverJob& job, SumColumns& sums, StageTimer& timer) = 0;
};

std::unique_ptr<SolverStage> makeSolverStage(Solver solver);

} // namespace manafield::cpu
