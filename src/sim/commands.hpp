// Every change but a step is one of these, applied between steps.
#pragma once

#include "engines/factory.hpp"
#include "sim/edits.hpp"
#include "sim/succession.hpp"

namespace manafield {

struct LoadScene {
    Scene scene;
};

/// On the same engine and device, the run continues from the snapshot bit for bit.
struct Restore {
    std::shared_ptr<const Snapshot> snapshot;
};

/// What a run begins with: a scene or a save.
using Start = std::variant<LoadScene, Restore>;

const Scene& sceneOf(const Start& start);
/// Of a field that no step has led to.
Survey surveyOf(const Torus& world, std::span<const Particle> particles);

/// Starts again from the fills, with the rules and gizmos as they are now.
struct Restart {};

struct AddParticles {
    Fill fill;
    /// For a disc: they go only where its centre can see, and none at all if that is buried.
    bool inSight = false;
};

/// Adds the particles now, and the fill to the scene.
struct AddFill {
    Fill fill;
};

struct EraseParticles {
    Disc disc;
};

struct ClearParticles {};

/// A game takes particles at once, by one taker after another.
struct Spend {
    std::vector<Taker> takers;
};

/// Multiplies the particles by a factor, and scales the rules and gizmos so that the scene behaves as before.
struct ChangeGrain {
    double factor = 1;
};

/// Replaces the ruleset with one whose polarities may differ. Particles, fills and gizmos follow the
/// successors.
struct UseRuleset {
    Rules rules;
    Successors successors;
    /// The particles and the fills take every polarity in turn instead.
    bool mixing = false;

    /// By name. It mixes unless all the polarities that the scene has are still there.
    static UseRuleset of(const Scene& scene, const Rules& rules);
    /// Both throw an InputError as the PolarityTable does.
    static UseRuleset adding(const Scene& scene, std::string_view name);
    static UseRuleset removing(const Scene& scene, Polarity gone);
};

/// Particles, gizmos, walls and fills keep their positions as shares of the world.
struct ResizeWorld {
    Torus world;
};

/// A player's input to a gizmo. It is rewound like any command, but is not a thing to undo.
struct Steer {
    std::uint64_t id = 0;
    int input = 0;
};

struct UseEngine {
    EngineChoice choice;
};

using Command = std::variant<Edit, Start, Restart, AddParticles, AddFill, EraseParticles, ClearParticles, Spend,
                             ChangeGrain, UseRuleset, ResizeWorld, Steer, UseEngine>;

struct Outcome {
    /// The command that takes it back, unless only a snapshot could.
    std::optional<Command> inverse{};
    /// What each taker of a Spend got.
    std::vector<Census> taken{};
};

} // namespace manafield
