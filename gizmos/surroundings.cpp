#include "gizmos/gizmo.hpp"

#include <unordered_set>

namespace manafield {

bool Occupant::solid() const {
    return wall || (gizmo && !gizmo->meal());
}

namespace {

/// The open tiles that can be walked to, up to a few thousand, the nearest first.
std::vector<Tile> regionAround(Tile start, const Surroundings& surroundings) {
    constexpr std::size_t most = 4000;
    const TileGrid& grid = surroundings.grid();
    std::vector<Tile> region;
    std::unordered_set<std::size_t> seen(2 * most);
    const auto visit = [&](Tile tile) {
        if (!surroundings.wallAt(tile) && seen.insert(grid.indexOf(tile)).second)
            region.push_back(tile);
    };
    visit(start);
    for (std::size_t i = 0; i < region.size() && region.size() < most; ++i)
        for (int quarters = 0; quarters < 4; ++quarters)
            visit(grid.wrap(region[i] + stepOf(turned(Direction::right, quarters))));
    return region;
}

} // namespace

bool Surroundings::occupyAnywhere(Point from, const std::vector<Tile>& tiles, std::span<const Tile> ahead) {
    constexpr std::uint64_t tries = 16;
    const std::vector<Tile> region = walled() ? regionAround(grid().tileOf(from), *this) : std::vector<Tile>();
    for (std::uint64_t attempt = 0; attempt < tries; ++attempt) {
        const Dice dice = luck().keyed(~attempt);
        const Tile tile = region.empty() ? Tile(dice.inUnitSquare() * Point(grid().count()))
                                         : region[dice.bits() % region.size()];
        const auto empty = [&](Tile offset) { return at(tile + offset).empty(); };
        if (std::all_of(tiles.begin(), tiles.end(), empty) && std::all_of(ahead.begin(), ahead.end(), empty)) {
            occupy(tile, tiles);
            return true;
        }
    }
    return false;
}

} // namespace manafield
