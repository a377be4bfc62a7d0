#include "sim/simulation.hpp"

#include "sim/gizmo_step.hpp"

#include <fmt/format.h>

namespace manafield {

Simulation::Simulation(const Start& start, const EngineChoice& engine, std::optional<Solver> solver)
    : choice_(engine), engine_(makeEngine(engine)), costs_(engine_->costs()) {
    apply(start);
    state_.wantedSolver = solver.value_or(state_.wantedSolver);
}

void Simulation::step() {
    const Scene& scene = state_.scene;
    GizmoStep gizmos(state_, events_, wallMap_);
    const Report report = costs_ ? errorControl_.step(*engine_, state_, *costs_, gizmos.request())
                                 : engine_->step(scene.rules, {}, gizmos.request(), {}).value();
    gizmos.react(report);
    followWalls();
    ++state_.step; // the step has been taken, even if the engine has no room for its births
    state_.time += state_.scene.rules.timestep;
    if (Births& births = gizmos.births(); births.size() > 0) {
        births.separate();
        engine_->add(births.particles());
        births.commit();
    }
    resurvey();
}

void Simulation::followWalls() {
    wallMap_ = WallMap::of(state_.scene.world, state_.scene.walls, wallMap_);
    engine_->useWalls(wallMap_);
}

std::uint64_t Simulation::advance(double seconds, std::uint64_t mostSteps) {
    ParameterInfo{.key = "the elapsed time"}.require(seconds);
    const double timestep = state_.scene.rules.timestep;
    // The allowance keeps frames of exactly one timestep, even in single precision, at one step each.
    const double due = std::floor((state_.unspentSeconds + seconds) / timestep + 1e-3);
    state_.unspentSeconds += seconds - due * timestep;
    const std::uint64_t steps = std::min(static_cast<std::uint64_t>(std::max(due, 0.0)), mostSteps);
    for (std::uint64_t i = 0; i < steps; ++i)
        step();
    return steps;
}

void Simulation::restore(const Snapshot& snapshot) {
    engine_->load(snapshot.state.scene.world, snapshot.particles);
    state_ = snapshot.state;
    followWalls();
}

void Simulation::restoreOnCpu(const Snapshot& snapshot) {
    use({EngineKind::cpu, choice_.threads, choice_.shaders}, snapshot.state.scene.world, snapshot.particles);
    state_ = snapshot.state;
    followWalls();
}

void Simulation::use(const EngineChoice& choice, const Torus& world, std::span<const Particle> particles) {
    std::unique_ptr<Engine> engine = makeEngine(choice);
    engine->load(world, particles);
    engine_ = std::move(engine);
    costs_ = engine_->costs();
    choice_ = choice;
}

Plan Simulation::plan() const {
    constexpr double secondsPerReferencePair = 3e-8;
    if (!costs_)
        return {.seconds = std::pow(state_.census.total(), 2) * secondsPerReferencePair};
    return errorControl_.plan(state_, *costs_);
}

Plan Simulation::keptPlan() {
    return costs_ ? errorControl_.keptPlan(*engine_, state_, *costs_) : plan();
}

std::optional<std::string> Simulation::solverNotice() const {
    const Solver used = plan().solver;
    if (state_.wantedSolver == Solver::automatic || state_.wantedSolver == used)
        return std::nullopt;
    if (!costs_)
        return "the reference engine has only the direct solver";
    const ForceLaw law = ForceLaw::of(state_.scene.rules);
    const bool lawsFault = state_.wantedSolver == Solver::cells ? !law.shortRanged() : law.kind().jagged;
    return fmt::format(
        "the {} solver cannot meet the tolerance {}, so {} is used instead", nameOf(state_.wantedSolver),
        lawsFault ? fmt::format("under the {} law", law.kind().name) : "in this world", nameOf(used));
}

} // namespace manafield
