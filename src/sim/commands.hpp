// Every edit is one of these, applied between steps.
#pragma once

#include "engines/factory.hpp"
#include "sim/scene.hpp"

namespace manafield {

struct LoadScene {
    Scene scene;
};

/// Starts again from the fills, with the rules and gizmos as they are now.
struct Restart {};

struct SetRule {
    std::string key;
    double value = 0;
};

struct AddGizmo {
    AnyGizmo gizmo;
};

struct RemoveGizmos {
    std::vector<std::uint64_t> ids;
};

struct AddParticles {
    Fill fill;
};

struct EraseParticles {
    Disc disc;
};

struct ClearParticles {};

/// Multiplies the particles by a factor, and scales the rules and gizmos so that the scene behaves as before.
struct ChangeGrain {
    double factor = 1;
};

struct UseEngine {
    EngineChoice choice;
};

struct UseSolver {
    Solver solver = Solver::automatic;
};

using Command = std::variant<LoadScene, Restart, SetRule, AddGizmo, RemoveGizmos, AddParticles, EraseParticles,
                             ClearParticles, ChangeGrain, UseEngine, UseSolver>;

} // namespace manafield
