#include "core/walls.hpp"

namespace manafield {

namespace {

std::vector<bool> noBits(const TileGrid& grid) {
    requireFewTiles(grid);
    return std::vector<bool>(grid.total());
}

} // namespace

Walls::Walls(const TileGrid& grid, std::span<const TileRect> rects) {
    if (rects.empty())
        return;
    std::vector<bool> bits = noBits(grid);
    for (const TileRect& rect : rects) {
        const auto [first, size] = tilesUnder(grid, rect);
        fillTiles(bits, grid, first, size, true);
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

std::vector<TileRect> Walls::rects(const TileGrid& grid) const {
    std::vector<TileRect> all;
    if (bits_)
        for (const auto& [rect, value] : rectsOf(grid, {bits_->begin(), bits_->end()}))
            all.push_back(rect);
    return all;
}

} // namespace manafield
