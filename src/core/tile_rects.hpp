// Between rectangles in world units and the tiles that they cover.
#pragma once

#include "core/tiles.hpp"

namespace manafield {

/// As a scene lists a wall or a region: it covers the tiles whose centres lie in it.
struct TileRect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
};

Parameters<TileRect> tileRectParameters();

/// The first of its tiles, and how many columns and rows it has. They may wrap, unless the world has edges.
std::pair<Tile, glm::ivec2> tilesUnder(const TileGrid& grid, const TileRect& rect);

/// Few rectangles that do not overlap, each of one value, and which cover all tiles whose value is not 0.
std::vector<std::pair<TileRect, std::uint8_t>> rectsOf(const TileGrid& grid, std::vector<std::uint8_t> values);

/// Throws an InputError if a world has too many tiles to hold walls or terrain.
void requireFewTiles(const TileGrid& grid);

} // namespace manafield
