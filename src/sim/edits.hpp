// The edits that leave the particles alone. Each has an exact inverse.
#pragma once

#include "sim/state.hpp"

namespace manafield {

/// This and the others take any value that the parameter accepts.
struct SetRule {
    std::string key;
    Value value;
};

/// Replaces the whole ruleset with one of as many polarities. Fills and gizmos follow those that are renamed.
struct SetRules {
    Rules rules;
};

/// Gives the gizmo the next id.
struct AddGizmo {
    AnyGizmo gizmo;
};

struct RemoveGizmos {
    std::vector<std::uint64_t> ids;
};

/// Brings back removed gizmos, with their ids and all that they remember.
struct ReturnGizmos {
    std::vector<AnyGizmo> gizmos;
};

struct SetGizmo {
    std::uint64_t id = 0;
    std::string key;
    Value value;
};

struct MoveGizmo {
    std::uint64_t id = 0;
    Point to{0};
    Point home = to;
};

/// Changes what new gizmos of a kind start with.
struct SetDefault {
    const GizmoKind* kind = nullptr;
    std::string key;
    Value value;
};

/// Changes what a restart begins with.
struct SetFills {
    std::vector<Fill> fills;
};

struct SetWalls {
    std::vector<Tile> tiles;
    bool blocked = true;
    /// Those of the opened tiles that count as knocked down.
    std::vector<Tile> knockedDown{};
};

/// Replaces the kinds of terrain and their tiles.
struct SetTerrain {
    Terrain terrain;
};

struct PaintTerrain {
    std::vector<std::pair<Tile, TerrainId>> tiles;
};

struct UseSolver {
    Solver solver = Solver::automatic;
};

using Edit = std::variant<SetRule, SetRules, AddGizmo, RemoveGizmos, ReturnGizmos, SetGizmo, MoveGizmo,
                          SetDefault, SetFills, SetWalls, SetTerrain, PaintTerrain, UseSolver>;

/// Returns the edit that takes this one back. Changes nothing if it throws.
Edit applyEdit(State& state, const Edit& edit);

/// Throws an InputError unless the gizmo can be in the scene. Its name is checked only if it is new.
void requireSound(const Scene& scene, const AnyGizmo& gizmo, std::string_view oldName);

/// AddGizmo without the search for a namesake, for a list whose names are known to differ.
void admit(State& state, AnyGizmo gizmo);

} // namespace manafield
