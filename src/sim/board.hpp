#pragma once

#include "sim/state.hpp"

#include <unordered_map>

namespace manafield {

/// Says what is on each tile, for the length of one step.
class Board {
public:
    explicit Board(State& state) : state_(state), grid_(state.scene.world) {}

    const TileGrid& grid() const { return grid_; }
    bool wallAt(Tile tile) const { return state_.scene.walls.blocks(grid_, tile); }
    /// Null for none. Where something solid lies on something edible, it is the solid one.
    AnyGizmo* gizmoAt(Tile tile);
    /// Gives a gizmo a new position, and tiles as offsets from there.
    void move(AnyGizmo& gizmo, Point position, std::vector<Tile> tiles);
    void breach(Tile wall);

private:
    void enter(AnyGizmo& gizmo);

    State& state_;
    TileGrid grid_;
    /// Filled at the first question, so that a step that asks none pays nothing.
    std::optional<std::unordered_map<std::size_t, AnyGizmo*>> occupants_;
};

} // namespace manafield
