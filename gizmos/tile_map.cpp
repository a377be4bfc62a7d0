#include "gizmos/tile_map.hpp"
#include <unordered_set>

namespace manafield {

Occupant TileMap::at(Tile tile) {
    if (!occupants_) {
        occupants_.emplace();
        for (TileGizmo* gizmo : gizmos_)
            enter(*gizmo);
    }
    const auto found = occupants_->find(grid_.indexOf(grid_.wrap(tile)));
    return {wallAt(tile), found == occupants_->end() ? nullptr : found->second};
}

void TileMap::enter(TileGizmo& gizmo) {
    const Tile own = gizmo.tileAt(grid_);
    for (const Tile offset : gizmo.tiles) {
        if (grid_.beyond(own + offset))
            continue;
        if (TileGizmo*& occupant = (*occupants_)[grid_.indexOf(grid_.wrap(own + offset))];
            !occupant || !occupant->solid())
            occupant = &gizmo;
    }
}

void TileMap::place(TileGizmo& gizmo, Tile tile, std::vector<Tile> tiles) {
    const Tile own = gizmo.tileAt(grid_);
    for (const Tile offset : occupants_ ? gizmo.tiles : std::span<const Tile>())
        if (at(own + offset).gizmo == &gizmo)
            occupants_->erase(grid_.indexOf(grid_.wrap(own + offset)));
    gizmo.moveTo(grid_.centreOf(tile));
    gizmo.tiles = std::move(tiles);
    if (occupants_)
        enter(gizmo);
}

std::vector<Tile> TileMap::regionAround(Tile start) const {
    if (walls_.empty())
        return {};
    constexpr std::size_t most = 4000;
    std::vector<Tile> region;
    std::unordered_set<std::size_t> seen(2 * most);
    const auto visit = [&](Tile tile) {
        if (!wallAt(tile) && seen.insert(grid_.indexOf(grid_.wrap(tile))).second)
            region.push_back(grid_.wrap(tile));
    };
    visit(start);
    for (std::size_t i = 0; i < region.size() && region.size() < most; ++i)
        for (int quarters = 0; quarters < 4; ++quarters)
            visit(region[i] + stepOf(turned(Direction::right, quarters)));
    return region;
}

bool TileMap::placeAnywhere(TileGizmo& gizmo, KeyedRandom random, const std::vector<Tile>& tiles,
                            std::span<const Tile> ahead) {
    constexpr std::uint64_t tries = 16;
    const std::vector<Tile> region = regionAround(gizmo.tileAt(grid_));
    for (std::uint64_t attempt = 0; attempt < tries; ++attempt) {
        const KeyedRandom draw = random.keyed(~attempt);
        const Tile tile = region.empty() ? Tile(draw.inUnitSquare() * Point(grid_.count()))
                                         : region[draw.bits() % region.size()];
        const auto empty = [&](Tile offset) { return at(tile + offset).empty(); };
        if (std::all_of(tiles.begin(), tiles.end(), empty) && std::all_of(ahead.begin(), ahead.end(), empty)) {
            place(gizmo, tile, tiles);
            return true;
        }
    }
    return false;
}

} // namespace manafield
