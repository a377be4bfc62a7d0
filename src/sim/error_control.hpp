#pragma once

#include "sim/state.hpp"

namespace manafield {

/// Keeps the stated error. The planner only predicts it, so steps measure it on a sample, and one that comes
/// too near its limit is computed again with a stricter plan. docs/solvers.md describes the checks.
class ErrorControl {
public:
    /// The first that a step from this state would try.
    const Plan& plan(const State& state, const Costs& costs) { return planOf(state.problem(costs)); }
    /// The one that it would keep. The engine holds the state's particles, and nothing changes.
    Plan keptPlan(Engine& engine, const State& state, const Costs& costs);
    /// Steps the engine, and notes in the state what was measured and how clumped the field is.
    Report step(Engine& engine, State& state, const Costs& costs, const Request& request);

private:
    const Plan& planOf(const Problem& problem);
    /// Calls attempt(plan, check) until it returns true, and returns the record that follows from the checks.
    template <class Attempt>
    ErrorRecord tryPlans(const State& state, const Costs& costs, Attempt attempt);

    /// The last plan and what it was made for, since planning takes milliseconds.
    std::optional<std::pair<Problem, Plan>> planned_;
};

} // namespace manafield
