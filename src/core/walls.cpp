#include "core/walls.hpp"

namespace manafield {

namespace {

std::vector<std::uint8_t> noTiles(const TileGrid& grid) {
    requireFewTiles(grid);
    return std::vector<std::uint8_t>(grid.total());
}

std::vector<std::uint32_t> packed(const std::vector<std::uint8_t>& tiles) {
    std::vector<std::uint32_t> bits((tiles.size() + 31) / 32);
    for (std::size_t index = 0; index < tiles.size(); ++index)
        bits[index / 32] |= std::uint32_t{tiles[index]} << index % 32;
    return bits;
}

} // namespace

Walls::Walls(const TileGrid& grid, std::span<const TileRect> rects) {
    if (rects.empty())
        return;
    std::vector<std::uint8_t> tiles = noTiles(grid);
    for (const TileRect& rect : rects) {
        const auto [first, size] = tilesUnder(grid, rect);
        fillTiles(tiles, grid, first, size, 1);
    }
    adopt(packed(tiles));
}

void Walls::adopt(std::vector<std::uint32_t> bits) {
    count_ = 0;
    for (const std::uint32_t word : bits)
        count_ += word == 0 ? 0 : static_cast<std::size_t>(std::popcount(word));
    bits_ = count_ > 0 ? std::make_shared<const std::vector<std::uint32_t>>(std::move(bits)) : nullptr;
}

std::vector<std::size_t> Walls::differencesFrom(const Walls& other) const {
    const std::span own = words();
    const std::span others = other.words();
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < std::max(own.size(), others.size()); ++i)
        for (std::uint32_t word = (own.empty() ? 0 : own[i]) ^ (others.empty() ? 0 : others[i]); word != 0;
             word &= word - 1)
            indices.push_back(32 * i + static_cast<std::size_t>(std::countr_zero(word)));
    return indices;
}

std::vector<Tile> Walls::set(const TileGrid& grid, std::span<const Tile> tiles, bool blocked) {
    std::vector<std::uint32_t> bits;
    std::vector<Tile> changed;
    for (const Tile tile : tiles) {
        const std::size_t index = grid.indexOf(grid.wrap(tile));
        const std::uint32_t bit = 1U << index % 32;
        if (grid.beyond(tile) || (bits.empty() ? blocks(index) : (bits[index / 32] & bit) != 0) == blocked)
            continue;
        if (bits.empty())
            bits = bits_ ? *bits_ : packed(noTiles(grid));
        bits[index / 32] ^= bit;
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
    std::vector<std::uint8_t> tiles = noTiles(to);
    const Point factor = Point(to.count()) / Point(from.count());
    for (std::size_t index = 0; index < from.total(); ++index)
        if (blocks(index)) {
            const Point old(from.tileAt(index));
            const Tile first =
                glm::min(Tile(glm::floor(old * factor + 0.5)), to.count() - (to.wraps() ? 0 : 1));
            fillTiles(tiles, to, first, glm::max(Tile(glm::floor((old + 1.0) * factor + 0.5)) - first, 1), 1);
        }
    Walls walls;
    walls.adopt(packed(tiles));
    const Walls whole = knockedDown.empty() ? Walls() : rebuilt(from).resampled(from, to);
    for (std::size_t index = 0; !whole.empty() && index < to.total(); ++index)
        if (whole.blocks(index) && !walls.blocks(index))
            walls.knockedDown.push_back(to.tileAt(index));
    return walls;
}

std::vector<TileRect> Walls::rects(const TileGrid& grid) const {
    std::vector<TileRect> all;
    std::vector<std::uint8_t> tiles(empty() ? 0 : grid.total());
    for (const std::size_t index : differencesFrom({}))
        tiles[index] = 1;
    for (const auto& [rect, value] : rectsOf(grid, std::move(tiles)))
        all.push_back(rect);
    return all;
}

} // namespace manafield
