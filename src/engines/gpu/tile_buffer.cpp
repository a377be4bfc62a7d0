#include "engines/gpu/tile_buffer.hpp"

namespace manafield::gpu {

namespace {

/// Those with a corner of the square of their neighbours beside walls. It may take a few more.
std::vector<glm::uvec2> nodesBesideWalls(const WallViews& views, const Torus& world, glm::uvec2 count) {
    const Point spacing = world.size() / Point(count);
    std::vector<glm::uvec2> nodes;
    for (std::uint32_t y = 0; y < count.y; ++y)
        for (std::uint32_t x = 0; x < count.x; ++x) {
            const auto beside = [&](Point corner) {
                return views.besideWalls(world.placeOf((Point(x, y) + corner) * spacing));
            };
            constexpr std::array<std::array<double, 2>, 4> corners{
                {{-0.6, -0.6}, {1.6, -0.6}, {-0.6, 1.6}, {1.6, 1.6}}};
            if (std::any_of(corners.begin(), corners.end(), [&](auto corner) {
                    return beside({corner[0], corner[1]});
                }))
                nodes.emplace_back(x, y);
        }
    return nodes;
}

} // namespace

TileBuffer::TileBuffer(unsigned threads) : workers_(threads) {
    words_.resize(0);
}

void TileBuffer::use(const std::shared_ptr<const WallMap>& walls) {
    stale_ = stale_ || walls != walls_;
    if (walls_ && !walls) {
        sights_ = {};
        nodesFor_ = {0, 0};
    }
    walls_ = walls;
}

void TileBuffer::use(const Terrain& terrain) {
    stale_ = stale_ || terrain.tiles() != terrain_;
    terrain_ = terrain.tiles();
}

shared::SightTerms TileBuffer::useSights(const Rules& rules, const SightPlan& plan) {
    const shared::SightTerms terms = sights_.follow(walls_, rules, plan);
    sights_.views.wantAll();
    if (sights_.views.prepare(workers_)) {
        stale_ = true;
        allBesideWalls_ = sights_.views.allBesideWalls();
        nodesFor_ = {0, 0};
    }
    if (plan.nodes.x == 0)
        return terms;
    sights_.nearViews.wantAll();
    stale_ = sights_.nearViews.prepare(workers_) || stale_;
    if (nodesFor_ != plan.nodes)
        nodes_ = nodesBesideWalls(sights_.views, walls_->world(), plan.nodes);
    nodesFor_ = plan.nodes;
    if (sights_.nodes.changed())
        stale_ = sights_.nodes.prepare(workers_, nodes_) || stale_;
    return terms;
}

void TileBuffer::upload(shared::StepConstants& constants) {
    if (stale_) {
        std::vector<std::byte> bytes;
        const auto append = [&](auto values) {
            const auto start = static_cast<std::uint32_t>(bytes.size() / 4);
            bytes.insert(bytes.end(), std::as_bytes(values).begin(), std::as_bytes(values).end());
            while (bytes.size() % 4 != 0)
                bytes.emplace_back();
            return start;
        };
        append(walls_ ? walls_->walls().words() : std::span<const std::uint32_t>());
        parts_ = {append(walls_ ? walls_->occluders() : std::span<const std::uint32_t>()),
                  append(terrain_ ? std::span(*terrain_) : std::span<const TerrainId>()),
                  append(sights_.views.words()),
                  append(sights_.nearViews.words()),
                  append(sights_.nodes.words()),
                  append(sights_.nodes.kernel()),
                  {}};
        words_.assign(bytes);
        stale_ = false;
    }
    constants.walls = walls_ ? walls_->grid() : shared::WallGrid{};
    constants.parts = parts_;
}

} // namespace manafield::gpu
