#include "gizmos/gizmo.hpp"

namespace manafield {

bool Occupant::solid() const {
    return wall || (gizmo && !gizmo->meal());
}

bool Surroundings::occupyAnywhere(const std::vector<Tile>& tiles, std::span<const Tile> ahead) {
    constexpr std::uint64_t tries = 16;
    for (std::uint64_t attempt = 0; attempt < tries; ++attempt) {
        const Tile tile(luck().keyed(~attempt).inUnitSquare() * Point(grid().count()));
        const auto empty = [&](Tile offset) { return at(tile + offset).empty(); };
        if (std::all_of(tiles.begin(), tiles.end(), empty) && std::all_of(ahead.begin(), ahead.end(), empty)) {
            occupy(tile, tiles);
            return true;
        }
    }
    return false;
}

} // namespace manafield
