#pragma once

#include "sim/commands.hpp"
#include "sim/state.hpp"

namespace manafield {

class Births;

/// A running scene on one engine.
class Simulation {
public:
    Simulation(const Scene& scene, const EngineChoice& engine, Solver solver = Solver::automatic);

    void step();
    /// Changes nothing if it throws.
    void apply(const Command& command);

    const State& state() const { return state_; }
    Snapshot snapshot() const { return {state_, engine_->particles()}; }
    /// On the same engine and device, the run continues bit for bit.
    void restore(const Snapshot& snapshot);

    Engine& engine() { return *engine_; }
    const Engine& engine() const { return *engine_; }
    Solver wantedSolver() const { return wantedSolver_; }
    /// What the next step will use.
    Plan plan() const;
    /// Says why, if the wanted solver is not the one in the plan.
    std::optional<std::string> solverNotice() const;

private:
    void execute(const LoadScene& command);
    void execute(const Restart& command);
    void execute(const SetRule& command);
    void execute(const AddGizmo& command);
    void execute(const RemoveGizmos& command);
    void execute(const AddParticles& command);
    void execute(const EraseParticles& command);
    void execute(const ClearParticles& command);
    void execute(const ChangeGrain& command);
    void execute(const UseEngine& command);
    void execute(const UseSolver& command);

    void replace(State state, std::span<const Particle> particles);
    /// The places of living particles that the new ones were born on.
    std::vector<Place> placesUnder(const Births& births);

    State state_;
    std::unique_ptr<Engine> engine_;
    std::optional<Costs> costs_;
    Solver wantedSolver_;
    /// The last plan and what it was made for, since planning takes milliseconds.
    mutable std::optional<std::pair<Problem, Plan>> planned_;
};

} // namespace manafield
