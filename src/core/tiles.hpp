#pragma once

#include "core/torus.hpp"

#include <algorithm>
#include <vector>

namespace manafield {

/// A column and a row.
using Tile = glm::ivec2;

enum class Direction : std::uint8_t { right, down, left, up };
inline constexpr std::array<std::string_view, 4> directionNames{"right", "down", "left", "up"};

inline Tile stepOf(Direction direction) {
    constexpr std::array<std::array<int, 2>, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    const auto [x, y] = steps.at(static_cast<std::size_t>(direction));
    return {x, y};
}

/// Clockwise, as seen on the screen.
constexpr Direction turned(Direction direction, int quarters) {
    return static_cast<Direction>((static_cast<int>(direction) + quarters) & 3);
}

/// A world's tiles, stretched a little so that they divide it.
class TileGrid {
public:
    explicit TileGrid(const Torus& world)
        : count_(glm::max(glm::round(world.size() / world.tile), 1.0)), size_(world.size() / Point(count_)),
          wraps_(world.wraps) {}

    glm::ivec2 count() const { return count_; }
    std::size_t total() const { return indexOf(count_ - 1) + 1; }
    /// Of one tile.
    Point size() const { return size_; }

    bool wraps() const { return wraps_; }
    bool inside(Tile tile) const {
        return tile.x >= 0 && tile.y >= 0 && tile.x < count_.x && tile.y < count_.y;
    }
    /// Whether it lies past an edge of a world that has them.
    bool beyond(Tile tile) const { return !wraps_ && !inside(tile); }
    Tile wrap(Tile tile) const {
        return inside(tile) ? tile : (tile % count_ + count_) % count_; // dividing is slow
    }
    /// The shortest.
    Tile offset(Tile from, Tile to) const {
        return wraps_ ? wrap(to - from + count_ / 2) - count_ / 2 : to - from;
    }
    /// For a point inside the world.
    Tile tileOf(Point point) const { return wrap(glm::floor(point / size_)); }
    Tile tileOf(Place place) const {
        return {shared::cellAlong(place.x, glm::uvec2(count_).x),
                shared::cellAlong(place.y, glm::uvec2(count_).y)};
    }
    Point centreOf(Tile tile) const { return (Point(wrap(tile)) + 0.5) * size_; }

    /// Row by row, for a tile inside the grid.
    std::size_t indexOf(Tile tile) const {
        return static_cast<std::size_t>(std::int64_t{tile.y} * count_.x + tile.x);
    }
    Tile tileAt(std::size_t index) const {
        const auto columns = static_cast<std::size_t>(count_.x);
        return {index % columns, index / columns};
    }

    bool operator==(const TileGrid&) const = default;

private:
    glm::ivec2 count_;
    Point size_;
    bool wraps_;
};

/// Sets a rectangle, which wraps, in a list with a value for each tile.
template <class Value>
void fillTiles(std::vector<Value>& values, const TileGrid& grid, Tile first, glm::ivec2 size,
               std::type_identity_t<Value> value) {
    first = grid.wrap(first);
    size = glm::min(size, grid.count());
    const int beforeEdge = std::min(size.x, grid.count().x - first.x);
    for (int row = 0; row < size.y; ++row) {
        const auto start = values.begin() + std::ptrdiff_t{(first.y + row) % grid.count().y} * grid.count().x;
        std::fill(start + first.x, start + first.x + beforeEdge, value);
        std::fill(start, start + (size.x - beforeEdge), value);
    }
}

} // namespace manafield
