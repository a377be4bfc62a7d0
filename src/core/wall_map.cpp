#include "core/wall_map.hpp"

#include <glm/geometric.hpp>

namespace manafield {

namespace {

constexpr int blockSide = shared::tilesPerBlock;

/// From ends in half tiles.
std::uint32_t occluderWord(glm::ivec4 halves) {
    const glm::uvec4 bytes(halves + 1);
    return bytes.x | bytes.y << 8U | bytes.z << 16U | bytes.w << 24U;
}

glm::uvec2 firstOpenTile(const TileGrid& grid, std::span<const std::uint32_t> bits) {
    const auto word = std::find_if(bits.begin(), bits.end(), [](std::uint32_t each) { return ~each != 0; });
    const auto index = static_cast<std::size_t>(32 * (word - bits.begin()) +
                                                (word == bits.end() ? 0 : std::countr_one(*word)));
    return index < grid.total() ? glm::uvec2(grid.tileAt(index)) : glm::uvec2(shared::nobody);
}

/// Calls visit(block, start) for the blocks along one axis that hold the tiles from `first` to `last`. Those
/// and `start` count from `origin`, and go on past the ends of a world that wraps.
template <class Visit>
void forBlocksAlong(int origin, int first, int last, int tiles, bool bounded, Visit visit) {
    last = bounded ? std::min(last, tiles - 1 - origin) : last;
    int at = bounded ? std::max(first, -origin) : first;
    const bool inside = origin + at >= 0 && origin + at < tiles; // dividing is slow
    for (int tile = inside ? origin + at : ((origin + at) % tiles + tiles) % tiles; at <= last;) {
        visit(tile / blockSide, at - tile % blockSide);
        const int rest = std::min(blockSide - tile % blockSide, tiles - tile);
        at += rest;
        tile = tile + rest == tiles ? 0 : tile + rest;
    }
}

/// Lengthens a box of the list that this one continues. Only the latest few are tried, which serves long walls.
bool joined(std::vector<Occluder>& found, glm::vec4 ends) {
    constexpr std::size_t mostTried = 12;
    for (Occluder& other : std::span(found).last(std::min(found.size(), mostTried)))
        if (!other.joint && ((other.ends.z == ends.x && other.ends.y == ends.y && other.ends.w == ends.w) ||
                             (other.ends.w == ends.y && other.ends.x == ends.x && other.ends.z == ends.z))) {
            other.ends = {other.ends.x, other.ends.y, ends.z, ends.w};
            return true;
        }
    return false;
}

} // namespace

std::shared_ptr<const WallMap> WallMap::of(const Torus& world, const Walls& walls,
                                           const std::shared_ptr<const WallMap>& earlier) {
    if (world.wraps && walls.empty())
        return nullptr;
    const bool related = earlier && earlier->world_ == world;
    if (related && earlier->walls_.sameAs(walls))
        return earlier;
    return std::make_shared<const WallMap>(world, walls,
                                           related && !earlier->walls_.empty() ? earlier.get() : nullptr);
}

WallMap::WallMap(const Torus& world, Walls walls, const WallMap* earlier)
    : world_(world), walls_(std::move(walls)) {
    const TileGrid grid(world);
    grid_ = {.tiles = glm::min(grid.count(), longestWalledSide), // only a world with no walls can have more
             .refuge = firstOpenTile(grid, walls_.words()),
             .bounded = world.wraps ? 0U : 1U,
             .solid = walls_.empty() ? 0U : 1U,
             .padding = {}};
    if (walls_.empty())
        return;
    const glm::ivec2 blocks = (grid.count() + (blockSide - 1)) / blockSide;
    words_.resize(static_cast<std::size_t>(blocks.x) * static_cast<std::size_t>(blocks.y));
    std::vector<bool> stale(words_.size());
    for (const std::size_t index : walls_.differencesFrom(earlier ? earlier->walls_ : Walls()))
        for (const Tile beside :
             {Tile(0, 0), Tile(1, 0), Tile(0, 1), Tile(1, 1)}) // a joint lies at a tile's first corner
            stale[shared::scalar::blockOf(grid.wrap(grid.tileAt(index) + beside), grid_.tiles)] = true;

    for (std::size_t block = 0; block < stale.size(); ++block) {
        const auto start = static_cast<std::uint32_t>(words_.size());
        if (stale[block]) {
            addBlock(Tile(static_cast<int>(block) % blocks.x, static_cast<int>(block) / blocks.x) * blockSide);
        } else if (const std::uint32_t list = earlier ? earlier->words_[block] : 0; list != 0) {
            const std::span kept = earlier->occluders().subspan(list, earlier->words_[list] + 1);
            words_.insert(words_.end(), kept.begin(), kept.end());
        }
        if (words_.size() > start) {
            words_[block] = start;
            mostOccluders_ = std::max<std::size_t>(mostOccluders_, words_[start]);
        }
    }
}

void WallMap::addBlock(Tile corner) {
    const TileGrid grid(world_);
    const glm::ivec2 size = glm::min(grid.count() - corner, blockSide);
    const auto blocked = [&](Tile tile) { return walls_.blocks(grid, corner + tile); };
    std::vector<std::uint32_t> list{0};
    std::array<std::uint32_t, blockSide> rows{};
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) {
            const bool own = blocked({x, y});
            rows.at(static_cast<std::size_t>(y)) |= (own ? 1U : 0U) << static_cast<unsigned>(x);
            if (blocked({x - 1, y}) != own && blocked({x, y - 1}) != own && blocked({x - 1, y - 1}) == own)
                list.push_back(shared::jointBit | occluderWord(2 * glm::ivec4(x, y, x, y) +
                                                               glm::ivec4(-1, own ? -1 : 1, 1, own ? 1 : -1)));
        }
    for (std::size_t top = 0; top < rows.size(); ++top)
        while (rows.at(top) != 0) {
            const int left = std::countr_zero(rows.at(top));
            // Adding the lowest bit carries through the first run of ones and clears it.
            const std::uint32_t run = rows.at(top) & ~(rows.at(top) + (1U << left));
            const int right = left + std::popcount(run);
            std::size_t bottom = top;
            for (; bottom < rows.size() && (rows.at(bottom) & run) == run; ++bottom)
                rows.at(bottom) &= ~run;
            list.push_back(occluderWord(2 * glm::ivec4(left, top, right, bottom)));
        }
    list.front() = static_cast<std::uint32_t>(list.size() - 1);
    if (list.size() > 1)
        words_.insert(words_.end(), list.begin(), list.end());
}

std::vector<glm::vec4> WallMap::changesSince(const WallMap& before) const {
    std::vector<glm::vec4> boxes;
    const std::size_t columns = shared::scalar::blocksAlong(grid_.tiles.x);
    for (std::size_t block = 0; block < columns * shared::scalar::blocksAlong(grid_.tiles.y); ++block) {
        const std::array lists{listOf(block), before.listOf(block)};
        if (std::equal(lists[0].begin(), lists[0].end(), lists[1].begin(), lists[1].end()))
            continue;
        glm::vec2 low(blockSide);
        glm::vec2 high(0);
        for (const std::size_t side : {0U, 1U})
            for (const std::uint32_t word : lists.at(side))
                if (std::count(lists.at(1 - side).begin(), lists.at(1 - side).end(), word) == 0) {
                    const Occluder occluder{shared::scalar::endsOf(word)};
                    low = glm::min(low, occluder.low());
                    high = glm::max(high, occluder.high());
                }
        const glm::vec2 corner = glm::vec2(block % columns, block / columns) * float{blockSide};
        boxes.emplace_back(corner + low, corner + high);
    }
    return boxes;
}

Place WallMap::slide(Place from, Point offset, std::uint32_t key) const {
    glm::vec2 unused(0);
    shared::scalar::slide(grid_, bits(), from, offset / world_.size(), unused, key);
    return from;
}

void WallMap::gather(glm::uvec2 origin, glm::vec2 low, glm::vec2 high, glm::vec2 reach,
                     std::vector<Occluder>& found) const {
    found.clear();
    if (words_.empty())
        return;
    const glm::ivec2 tiles(grid_.tiles);
    const bool bounded = grid_.bounded != 0;
    const glm::vec2 around = glm::min(reach, glm::vec2(tiles) * (bounded ? 1.0f : 0.501f));
    const auto gapTo = [&](const Occluder& occluder) {
        return glm::max(glm::max(occluder.low() - high, low - occluder.high()), 0.0f);
    };
    const glm::ivec2 first(glm::floor(low - around));
    const glm::ivec2 last(glm::floor(high + around + 0.5f)); // a joint stands out of its block
    const std::size_t columns = shared::scalar::blocksAlong(grid_.tiles.x);
    const glm::ivec2 from(origin);
    const glm::vec2 perReach = 1.0f / reach;
    forBlocksAlong(from.y, first.y, last.y, tiles.y, bounded, [&](int row, int top) {
        forBlocksAlong(from.x, first.x, last.x, tiles.x, bounded, [&](int column, int left) {
            for (const std::uint32_t word :
                 listOf(static_cast<std::size_t>(row) * columns + static_cast<std::size_t>(column))) {
                const Occluder occluder{shared::scalar::endsOf(word) + glm::vec4(left, top, left, top),
                                        shared::has(word, shared::jointBit)};
                const glm::vec2 gap = gapTo(occluder) * perReach;
                const bool cut = !occluder.joint && (occluder.ends.x == static_cast<float>(left) ||
                                                     occluder.ends.y == static_cast<float>(top));
                if (glm::dot(gap, gap) < 1 && !(cut && joined(found, occluder.ends)))
                    found.push_back(occluder);
            }
        });
    });
    for (Occluder& occluder : found)
        occluder.distance = glm::length(gapTo(occluder));
    std::sort(found.begin(), found.end(),
              [](const Occluder& a, const Occluder& b) { return a.distance < b.distance; });
}

} // namespace manafield
