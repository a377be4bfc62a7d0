#include "core/tile_rects.hpp"
#include "core/errors.hpp"
#include <fmt/format.h>

namespace manafield {

Parameters<TileRect> tileRectParameters() {
    static const auto table = std::to_array<Parameter<TileRect>>({
        member<&TileRect::x>({.key = "x", .valid = anyCoordinate}),
        member<&TileRect::y>({.key = "y", .valid = anyCoordinate}),
        member<&TileRect::width>({.key = "width"}),
        member<&TileRect::height>({.key = "height"}),
    });
    return table;
}

std::pair<Tile, glm::ivec2> tilesUnder(const TileGrid& grid, const TileRect& rect) {
    // A centre on the top or left edge counts, and one on the other two does not: one tile wide is one tile.
    const auto firstFrom = [&](double side) {
        return glm::ceil((Point(rect.x, rect.y) + side * Point(rect.width, rect.height)) / grid.size() -
                         (0.5 + 1e-6));
    };
    const Point count(grid.count());
    if (!grid.wraps()) {
        const Point first = glm::clamp(firstFrom(-0.5), Point(0), count);
        return {first, glm::clamp(firstFrom(0.5), Point(0), count) - first};
    }
    return {glm::mod(firstFrom(-0.5), count), glm::min(firstFrom(0.5) - firstFrom(-0.5), count)};
}

std::vector<std::pair<TileRect, std::uint8_t>> rectsOf(const TileGrid& grid, std::vector<std::uint8_t> values) {
    std::vector<std::pair<TileRect, std::uint8_t>> all;
    for (auto at = values.begin(); (at = std::find_if(at, values.end(), std::identity())) != values.end();) {
        const std::uint8_t value = *at;
        const auto differs = [=](std::uint8_t other) { return other != value; };
        const Tile first = grid.tileAt(static_cast<std::size_t>(at - values.begin()));
        glm::ivec2 size(std::find_if(at, at + (grid.count().x - first.x), differs) - at, 0);
        for (; first.y + size.y < grid.count().y; ++size.y) {
            const auto row = at + std::ptrdiff_t{size.y} * grid.count().x;
            if (std::any_of(row, row + size.x, differs))
                break;
            std::fill(row, row + size.x, 0);
        }
        const Point centre = (Point(first) + Point(size) / 2.0) * grid.size();
        all.push_back({{centre.x, centre.y, size.x * grid.size().x, size.y * grid.size().y}, value});
    }
    return all;
}

void requireFewTiles(const TileGrid& grid) {
    if (grid.total() > mostWalledTiles || std::max(grid.count().x, grid.count().y) > longestWalledSide)
        throw InputError(fmt::format("a world with walls or terrain has at most {} tiles, and {} on a side, "
                                     "and this one has {} x {}. Raise world.tile",
                                     withSeparators(mostWalledTiles), withSeparators(longestWalledSide),
                                     grid.count().x, grid.count().y));
}

} // namespace manafield
