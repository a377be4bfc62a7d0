#pragma once

#include "sim/commands.hpp"
#include "sim/error_control.hpp"
#include "sim/events.hpp"

namespace manafield {

class Births;

/// A running scene on one engine.
class Simulation {
public:
    /// With no solver given, a save keeps its own.
    Simulation(const Start& start, const EngineChoice& engine, std::optional<Solver> solver = {});
    Simulation(const Scene& scene, const EngineChoice& engine, std::optional<Solver> solver = {})
        : Simulation(LoadScene{scene}, engine, solver) {}

    void step();
    /// Takes the steps that this much more time pays for, and returns how many. Those past `mostSteps` are
    /// dropped.
    std::uint64_t advance(double seconds, std::uint64_t mostSteps);
    /// Changes nothing if it throws.
    Outcome apply(const Command& command);

    const State& state() const { return state_; }
    Snapshot snapshot() const { return {state_, engine_->particles()}; }
    /// On the same engine and device, the run continues bit for bit.
    void restore(const Snapshot& snapshot);
    /// Asks nothing of the present engine, which may have failed.
    void restoreOnCpu(const Snapshot& snapshot);

    /// Null in a world with neither walls nor edges.
    const std::shared_ptr<const WallMap>& wallMap() const { return wallMap_; }
    Events& events() { return events_; }
    Engine& engine() { return *engine_; }
    const Engine& engine() const { return *engine_; }
    const EngineChoice& choice() const { return choice_; }
    /// What the next step will try first.
    Plan plan() const;
    /// What the next step will keep, which takes up to a step to find out.
    Plan keptPlan();
    /// Says why, if the wanted solver is not the one in the plan.
    std::optional<std::string> solverNotice() const;

private:
    Outcome execute(const Edit& edit);
    Outcome execute(const UseEngine& command);
    Outcome execute(const Spend& command);
    void execute(const Start& start);
    void execute(const Restart& command);
    void execute(const AddParticles& command);
    void execute(const AddFill& command);
    void execute(const EraseParticles& command);
    void execute(const ClearParticles& command);
    void execute(const ChangeGrain& command);
    void execute(const UseRuleset& command);
    void execute(const ResizeWorld& command);
    void execute(const Steer& command) { state_.scene.at(command.id)->steer(command.input); }

    void use(const EngineChoice& choice, const Torus& world, std::span<const Particle> particles);
    void resurvey() { state_.resurvey(costs_.value_or(Costs())); }
    /// Call whenever the walls, the world or the engine may have changed.
    void followWalls();
    void pour(const Fill& fill, Cause cause, bool inSight);
    void load(const Scene& scene, const Rules& openedRules);
    void replace(State state, std::span<const Particle> particles);
    /// The places of living particles that the new ones were born on.
    std::vector<Place> placesUnder(const Births& births);

    State state_;
    Events events_;
    std::shared_ptr<const WallMap> wallMap_;
    EngineChoice choice_;
    std::unique_ptr<Engine> engine_;
    std::optional<Costs> costs_;
    mutable ErrorControl errorControl_;
};

} // namespace manafield
