#pragma once

#include "engines/common/planner.hpp"
#include "sim/error_record.hpp"
#include "sim/scene.hpp"

namespace manafield {

/// Why particles were created, changed or removed: the name of a kind of gizmo, or one of those below.
struct Cause {
    std::string_view name;
};

namespace causes {
inline constexpr Cause fill{"fill"}, placed{"placed"}, regrowth{"regrowth"}, annihilation{"annihilation"},
    meeting{"meeting"}, lifetime{"lifetime"}, terrain{"terrain"}, ruleset{"ruleset"}, earlier{"earlier"},
    erased{"erased"}, cleared{"cleared"}, grain{"grain"}, spent{"spent"};
} // namespace causes

/// Particles by cause. A cause that has not happened is absent.
using Ledger = TableOf<std::uint64_t>;

std::uint64_t totalOf(const Ledger& ledger);

/// The particles that have entered one polarity and left it, whether they were born, changed or deleted.
struct Account {
    Ledger entered;
    Ledger left;

    Account& operator+=(const Account& other);
};

/// What the planner is told of the field. It follows the real figures in jumps, so that plans are not remade
/// each step.
struct Survey {
    double count = 0;
    double clumping = 1;
    double latestClumping = 1;
};

/// Everything but the particles that the rest of a run depends on.
struct State {
    /// With the rules and gizmos as they are now.
    Scene scene;
    std::uint64_t step = 0;
    double time = 0;
    std::uint64_t nextParticleId = 0;
    std::uint64_t nextGizmoId = 0;
    double regrowthCredit = 0;
    /// What Simulation::advance() was given and has not yet stepped.
    double unspentSeconds = 0;
    Census census;
    Ledger created;
    Ledger removed;
    /// One for each polarity.
    std::vector<Account> accounts = std::vector<Account>(scene.rules.polarities.size());
    Survey survey;
    ErrorRecord errors;
    Solver wantedSolver = Solver::automatic;
    /// The rules as the scene was opened, to which sliders reset.
    Rules openedRules;

    /// What a scene file should hold: all the walls standing, and each gizmo as it was placed.
    Scene sceneToKeep() const;
    /// Whether it has had particles that no scene file could bring back.
    bool hasPlacedParticles() const { return created.contains(causes::placed.name); }
    /// The particles whose polarity has a number above 0, and the rest.
    std::size_t positives() const { return census.totalOf(scene.rules.polarities.positives()); }
    std::size_t negatives() const { return census.total() - positives(); }

    void noteCreated(Cause cause, const Census& born);
    void noteRemoved(Cause cause, const Census& gone);
    /// Those that left a polarity and entered none are removed.
    void noteTurnover(Cause cause, const Turnover& turnover);
    /// Brings the survey up to date if the field has left it behind.
    void resurvey(const Costs& costs);
    Problem problem(const Costs& costs) const;
};

struct Snapshot {
    State state;
    std::vector<Particle> particles;

    /// Of all that the rest of a run depends on, which includes the particles' order.
    std::uint64_t hash() const;
    /// As a file should hold it: with the overlays that the user has chosen.
    Snapshot shownWith(const Overlays& overlays) && {
        state.scene.overlays = overlays;
        return std::move(*this);
    }
};

} // namespace manafield
