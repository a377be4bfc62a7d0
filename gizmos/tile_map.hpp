#pragma once

#include "core/walls.hpp"
#include "gizmos/any_gizmo.hpp"
#include <unordered_map>

namespace manafield {

/// What is on a tile.
struct Occupant {
    bool wall = false;
    TileGizmo* gizmo = nullptr;

    bool empty() const { return !wall && !gizmo; }
    bool solid() const { return wall || (gizmo && gizmo->solid()); }
};

/// The walls and the active gizmos that lie on tiles, for the length of one step. All tiles wrap,
/// except that those beyond an edge of the world are walls.
class TileMap {
public:
    TileMap(const Torus& world, Walls& walls) : grid_(world), walls_(walls) {}

    /// Call before the first question.
    void add(TileGizmo& gizmo) { gizmos_.push_back(&gizmo); }

    const TileGrid& grid() const { return grid_; }
    /// In the order of their ids.
    std::span<TileGizmo* const> gizmos() const { return gizmos_; }
    Occupant at(Tile tile);
    /// Quicker than at(), where gizmos do not matter.
    bool wallAt(Tile tile) const { return walls_.blocks(grid_, tile); }

    void knockDown(Tile wall) { walls_.knockDown(grid_, wall); }
    /// Moves a gizmo to a tile, and gives it these, as offsets from there.
    void place(TileGizmo& gizmo, Tile tile, std::vector<Tile> tiles);
    /// The same at a random place where its tiles, and those `ahead` of its own, are empty, and which no wall
    /// cuts off from where it is. False, with nothing changed, if a few tries find none.
    bool placeAnywhere(TileGizmo& gizmo, KeyedRandom random, const std::vector<Tile>& tiles,
                       std::span<const Tile> ahead = {});

    /// The open tiles that can be walked to, up to a few thousand, the nearest first. Empty if there are no
    /// walls, and from inside one.
    std::vector<Tile> regionAround(Tile start) const;

private:
    void enter(TileGizmo& gizmo);

    TileGrid grid_;
    Walls& walls_;
    std::vector<TileGizmo*> gizmos_;
    /// Filled at the first question, so that a step that asks none pays nothing.
    std::optional<std::unordered_map<std::size_t, TileGizmo*>> occupants_;
};

} // namespace manafield
