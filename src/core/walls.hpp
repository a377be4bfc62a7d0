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
    bool blocks(std::size_t index) const { return bits_ && (*bits_)[index]; }
    /// The tile wraps.
    bool blocks(const TileGrid& grid, Tile tile) const { return blocks(grid.indexOf(grid.wrap(tile))); }
    std::size_t count() const {
        return bits_ ? static_cast<std::size_t>(std::count(bits_->begin(), bits_->end(), true)) : 0;
    }
    std::size_t bytes() const { return bits_ ? bits_->size() / 8 + knockedDown.size() * sizeof(Tile) : 0; }
    /// True of copies, and false of equal walls that were made apart.
    bool sameAs(const Walls& other) const { return bits_ == other.bits_; }

    /// Returns the tiles that changed.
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
    void adopt(std::vector<bool> bits);

    std::shared_ptr<const std::vector<bool>> bits_;
};

/// What walls do to particles under one law, as shaders/shared/walls.glsl reads it.
struct WallPushGrid {
    shared::WallGrid grid{};
    std::vector<std::uint32_t> tiles{};
    /// At each node, the push of the wall tiles and that of solid rock behind them, per unit of a particle's
    /// nearness to others.
    std::vector<glm::vec4> bounds{};

    shared::WallData data() const { return {grid, tiles.data(), bounds.data()}; }
};

} // namespace manafield
