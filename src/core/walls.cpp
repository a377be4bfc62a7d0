#include "core/walls.hpp"

#include "core/errors.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

std::vector<bool> noBits(const TileGrid& grid) {
    if (grid.total() > mostWalledTiles || std::max(grid.count().x, grid.count().y) > longestWalledSide)
        throw InputError(
            fmt::format("a world with walls has at most {} tiles, and {} on a side, and this one has {} x {}. "
                        "Raise world.tile",
                        withSeparators(mostWalledTiles), withSeparators(longestWalledSide), grid.count().x,
                        grid.count().y));
    return std::vector<bool>(grid.total());
}

} // namespace

Parameters<WallRect> wallParameters() {
    static const auto table = std::to_array<Parameter<WallRect>>({
        member<&WallRect::x>({.key = "x", .valid = anyCoordinate}),
        member<&WallRect::y>({.key = "y", .valid = anyCoordinate}),
        member<&WallRect::width>({.key = "width"}),
        member<&WallRect::height>({.key = "height"}),
    });
    return table;
}

Walls::Walls(const TileGrid& grid, std::span<const WallRect> rects) {
    if (rects.empty())
        return;
    std::vector<bool> bits = noBits(grid);
    const Point count(grid.count());
    for (const WallRect& rect : rects) {
        // A centre on the top or left edge counts, and one on the other two does not: one tile wide is one
        // tile.
        const auto firstFrom = [&](double side) {
            return glm::ceil((Point(rect.x, rect.y) + side * Point(rect.width, rect.height)) / grid.size() -
                             (0.5 + 1e-6));
        };
        fillTiles(bits, grid, glm::mod(firstFrom(-0.5), count),
                  glm::min(firstFrom(0.5) - firstFrom(-0.5), count), true);
    }
    adopt(std::move(bits));
}

void Walls::adopt(std::vector<bool> bits) {
    const bool any = std::find(bits.begin(), bits.end(), true) != bits.end();
    bits_ = any ? std::make_shared<const std::vector<bool>>(std::move(bits)) : nullptr;
}

std::vector<Tile> Walls::set(const TileGrid& grid, std::span<const Tile> tiles, bool blocked) {
    std::vector<bool> bits;
    std::vector<Tile> changed;
    for (const Tile tile : tiles) {
        const std::size_t index = grid.indexOf(grid.wrap(tile));
        if ((bits.empty() ? blocks(index) : bits[index]) == blocked)
            continue;
        if (bits.empty())
            bits = bits_ ? *bits_ : noBits(grid);
        bits[index] = blocked;
        changed.push_back(grid.wrap(tile));
    }
    if (!changed.empty())
        adopt(std::move(bits));
    std::erase_if(knockedDown, [&](Tile tile) { return blocks(grid, tile); });
    return changed;
}

void Walls::knockDown(const TileGrid& grid, Tile tile) {
    for (const Tile opened : set(grid, {&tile, 1}, false))
        knockedDown.push_back(opened);
}

Walls Walls::rebuilt(const TileGrid& grid) const {
    Walls whole = *this;
    whole.set(grid, knockedDown, true);
    return whole;
}

Walls Walls::resampled(const TileGrid& from, const TileGrid& to) const {
    if ((empty() && knockedDown.empty()) || from.count() == to.count())
        return *this;
    std::vector<bool> bits = noBits(to);
    const Point factor = Point(to.count()) / Point(from.count());
    for (std::size_t index = 0; index < from.total(); ++index)
        if (blocks(index)) {
            const Point old(from.tileAt(index));
            const Tile first(glm::floor(old * factor + 0.5));
            fillTiles(bits, to, first, glm::max(Tile(glm::floor((old + 1.0) * factor + 0.5)) - first, 1), true);
        }
    Walls walls;
    walls.adopt(std::move(bits));
    const Walls whole = knockedDown.empty() ? Walls() : rebuilt(from).resampled(from, to);
    for (std::size_t index = 0; !whole.empty() && index < to.total(); ++index)
        if (whole.blocks(index) && !walls.blocks(index))
            walls.knockedDown.push_back(to.tileAt(index));
    return walls;
}

std::vector<WallRect> Walls::rects(const TileGrid& grid) const {
    std::vector<WallRect> all;
    std::vector<bool> left = bits_ ? *bits_ : std::vector<bool>();
    for (auto at = left.begin(); (at = std::find(at, left.end(), true)) != left.end();) {
        const Tile first = grid.tileAt(static_cast<std::size_t>(at - left.begin()));
        glm::ivec2 size(std::find(at, at + (grid.count().x - first.x), false) - at, 0);
        for (; first.y + size.y < grid.count().y; ++size.y) {
            const auto row = at + std::ptrdiff_t{size.y} * grid.count().x;
            if (std::find(row, row + size.x, false) != row + size.x)
                break;
            std::fill(row, row + size.x, false);
        }
        const Point centre = (Point(first) + Point(size) / 2.0) * grid.size();
        all.push_back({centre.x, centre.y, size.x * grid.size().x, size.y * grid.size().y});
    }
    return all;
}

} // namespace manafield
