#pragma once

#include "core/tile_rects.hpp"

#include <memory>

namespace manafield {

/// Which tiles are blocked. Copies share their bits, and no walls take no memory.
class Walls {
public:
    Walls() = default;
    /// This and the others that add walls throw an InputError if the grid has too many tiles.
    Walls(const TileGrid& grid, std::span<const TileRect> rects);

    bool empty() const { return !bits_; }
    /// By TileGrid::indexOf().
    bool blocks(std::size_t index) const { return bits_ && ((*bits_)[index / 32] >> index % 32 & 1U) != 0; }
    /// The tile wraps. One beyond an edge of the world is blocked.
    bool blocks(const TileGrid& grid, Tile tile) const {
        return grid.beyond(tile) || blocks(grid.indexOf(grid.wrap(tile)));
    }
    std::size_t count() const { return count_; }
    /// A bit a tile, as shaders/shared/walls.glsl reads them.
    std::span<const std::uint32_t> words() const { return bits_ ? *bits_ : std::span<const std::uint32_t>(); }
    std::size_t bytes() const { return words().size_bytes() + knockedDown.size() * sizeof(Tile); }
    /// True of copies, and false of equal walls that were made apart.
    bool sameAs(const Walls& other) const { return bits_ == other.bits_; }
    /// The indices of the tiles that only one of the two blocks. Both lie on one grid.
    std::vector<std::size_t> differencesFrom(const Walls& other) const;

    /// Returns the tiles that changed. Those beyond an edge of the world are left out.
    std::vector<Tile> set(const TileGrid& grid, std::span<const Tile> tiles, bool blocked);
    /// Stretched onto another grid. A wall that had no gap gets none.
    Walls resampled(const TileGrid& from, const TileGrid& to) const;
    /// Few rectangles that do not overlap, and give these walls again.
    std::vector<TileRect> rects(const TileGrid& grid) const;

    /// Opens a tile until the next restart.
    void knockDown(const TileGrid& grid, Tile tile);
    /// With those tiles blocked again.
    Walls rebuilt(const TileGrid& grid) const;
    std::vector<Tile> knockedDown;

private:
    void adopt(std::vector<std::uint32_t> bits);

    std::shared_ptr<const std::vector<std::uint32_t>> bits_;
    std::size_t count_ = 0;
};

} // namespace manafield
