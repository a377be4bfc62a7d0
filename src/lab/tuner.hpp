#pragma once

#include "lab/refill.hpp"

namespace manafield {

struct TuningGoal {
    /// Until an emptied disc is half full.
    double seconds = 10;
    /// As --set takes it, or "recovery" for that of the trial's place.
    std::string key = "rules.range";
    RefillTrial trial{};

    bool adjustsRange() const { return key == "rules.range"; }
    bool adjustsStrength() const { return key == "rules.strength"; }
    /// Whether the gizmos' force fields are scaled along with the key.
    bool scalesFields() const { return adjustsRange() || adjustsStrength(); }
};

struct Tuning {
    /// Without terrain, its limit is the count that it was tuned for. With another strength or range, its
    /// gizmos' fields are scaled alike.
    Scene scene;
    /// As placedIn() gave it.
    std::string key;
    double from = 0;
    double to = 0;
    /// Measured on a seed that the search did not use.
    Refill check;
    /// Set if it was scaled along with the range.
    std::optional<double> core{};
};

/// With a whole key, and on a scene with terrain with a place: that of the key, or else the terrain that has
/// the most particles. Throws an InputError if "recovery" has no terrain to go with it.
TuningGoal placedIn(const Scene& scene, TuningGoal goal);

/// The scene, with fills that give the state's present counts wherever its particles came from.
Scene sceneOfCounts(const State& state);

/// Throws an error that says why, if no value measures within a tenth of the goal.
Tuning tuneRefill(const Scene& scene, const TuningGoal& goal, const EngineChoice& engine, Solver solver,
                  const Watcher& watcher);

} // namespace manafield
