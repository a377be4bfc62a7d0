#include "sim/simulation.hpp"

#include "sim/turn.hpp"

#include <fmt/format.h>

namespace manafield {

Simulation::Simulation(const Start& start, const EngineChoice& engine, std::optional<Solver> solver)
    : choice_(engine), engine_(makeEngine(engine)), costs_(engine_->costs()) {
    apply(start);
    state_.wantedSolver = solver.value_or(state_.wantedSolver);
}

void Simulation::step() {
    const Plan chosen = plan();
    Turn turn(state_);
    const Report report = engine_->step(state_.scene.rules, chosen, turn.request());
    if (costs_)
        state_.survey.latestClumping = clumpingOf(report.closePairs, state_.census.total(), chosen.grid);

    Births births(state_);
    turn.react(report, births);
    if (births.size() > 0) {
        births.separate();
        engine_->add(births.particles());
        births.commit();
    }
    ++state_.step;
    state_.time += state_.scene.rules.timestep;
    state_.resurvey(costs_.value_or(Costs()));
}

void Simulation::restore(const Snapshot& snapshot) {
    engine_->load(snapshot.state.scene.world, snapshot.particles);
    state_ = snapshot.state;
}

Plan Simulation::plan() const {
    constexpr double secondsPerReferencePair = 3e-8;
    if (!costs_)
        return {.seconds = std::pow(state_.census.total(), 2) * secondsPerReferencePair};
    const Problem problem = state_.problem(*costs_);
    if (!planned_ || planned_->first != problem)
        planned_.emplace(problem, planFor(problem));
    return planned_->second;
}

std::optional<std::string> Simulation::solverNotice() const {
    const Solver used = plan().solver;
    if (state_.wantedSolver == Solver::automatic || state_.wantedSolver == used)
        return std::nullopt;
    if (!costs_)
        return "the reference engine has only the direct solver";
    return fmt::format(
        "the {} solver cannot meet the tolerance {}, so {} is used instead", nameOf(state_.wantedSolver),
        state_.wantedSolver == Solver::cells ? "under the power law" : "in this world", nameOf(used));
}

} // namespace manafield
