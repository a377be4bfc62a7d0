#include "engines/common/wall_push.hpp"

#include <glm/geometric.hpp>

#include <numbers>

namespace manafield {

namespace {

constexpr double fixedOne = 1 << 26;
constexpr int longestReach = 96; // in nodes
/// In a narrow passage so little is open that dividing by it would magnify every error.
constexpr float leastOpen = 0.08f;

/// Past it, the rest of the push is under a hundredth.
double reachOf(const LawShape& law) {
    return (law.law == Law::power ? 60 : 7) * law.range;
}

/// From the slope's integral outside a gap of about two thirds of the spacing: a fit for the exponential law,
/// and exact for a power law's tail.
glm::dvec2 sparseTermsOf(const LawShape& law) {
    if (law.law == Law::exponential)
        return {1.8, 0.6};
    const double falloff = std::clamp(law.falloff, 1.01, 4.0);
    const double exponent = 2 / (falloff + 1);
    const double tail = (falloff - 1) * std::pow(0.7, falloff - 1) / (2 * std::numbers::pi);
    return {std::numbers::pi * (falloff + 1) / (falloff - 1) * std::pow(tail, exponent), exponent};
}

/// Enough to follow the law. Nodes further apart than the particles would also show as stripes along the walls.
int nodesPerTileFor(const Torus& world, const LawShape& law, double particles) {
    const TileGrid grid(world);
    const double side = std::max(grid.size().x, grid.size().y);
    const double forLaw = std::min(std::ceil(2 * side / law.range), 4.0);
    const double forParticles =
        std::exp2(std::ceil(std::log2(1.5 * side * std::sqrt(particles / world.area()))));
    const double affordable =
        std::sqrt(static_cast<double>(mostWalledTiles) / static_cast<double>(grid.total()));
    return static_cast<int>(std::min(
        std::max(forLaw, std::min({forParticles, longestReach * side / reachOf(law), 8.0})), affordable));
}

} // namespace

const std::shared_ptr<const WallField>& WallPush::fieldOf(const Walls& walls, const Torus& world,
                                                          const LawShape& law, double particles) {
    if (walls.empty()) {
        if (field_)
            *this = {};
        return field_;
    }
    if (const int nodes = nodesPerTileFor(world, law, particles);
        law_ != law || world_ != world || nodesPerTile_ != nodes)
        prepare(world, law, nodes);
    if (!walls.sameAs(walls_) || !field_) {
        field_.reset();
        const TileGrid grid(world);
        for (std::size_t index = 0; index < grid.total(); ++index)
            if (walls.blocks(index) != walls_.blocks(index))
                addTile(grid.tileAt(index), walls.blocks(index) ? 1 : -1);
        walls_ = walls;
        field_ = std::make_shared<const WallField>(assemble());
    }
    return field_;
}

void WallPush::prepare(const Torus& world, const LawShape& law, int nodesPerTile) {
    *this = {};
    const TileGrid grid(world);
    const double side = std::max(grid.size().x, grid.size().y);
    nodesPerTile_ = nodesPerTile;
    nodes_ = grid.count() * nodesPerTile_;
    const Point spacing = world.size() / Point(nodes_);
    reach_ = glm::min(glm::min(glm::ceil(reachOf(law) / spacing), Point(longestReach)), Point(nodes_ / 2)) +
             Point(nodesPerTile_);

    // A range far under a sample's width acts as one of that width.
    constexpr int samplesPerNode = 3;
    const LawShape shape{law.law, std::max(law.range, side / (2 * samplesPerNode * nodesPerTile_)),
                         law.falloff};
    const shared::PairLaw terms = pairLawOf(shape, Point(1), 0);
    const Point window = Point(reach_ - nodesPerTile_) * spacing;
    const auto cellAt = [&](glm::ivec2 corner) {
        glm::dvec3 sum(0);
        for (int i = 0; i < samplesPerNode * samplesPerNode; ++i) {
            const Point at = (Point(corner) +
                              (Point(i % samplesPerNode, i / samplesPerNode) + 0.5) / double{samplesPerNode}) *
                             spacing;
            const glm::dvec2 term =
                shared::scalar::lawAt(static_cast<float>(glm::dot(at, at)), terms, lawOptionsOf(shape));
            if (std::abs(at.x) < window.x && std::abs(at.y) < window.y)
                sum += glm::dvec3(-at * term.x, term.y);
        }
        return sum;
    };

    const glm::ivec2 size = 2 * reach_ + 1;
    std::vector<glm::dvec3> tiles(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y),
                                  glm::dvec3(0));
    table_.assign(tiles.size(), glm::dvec3(0));
    double plane = 1e-30;
    pushUnit_ = 1e-30;
    for (int y = nodesPerTile_; y < size.y - 1; ++y)
        for (int x = nodesPerTile_; x < size.x - 1; ++x) {
            const glm::dvec3 cell = cellAt(glm::ivec2(x, y) - reach_);
            const auto corner = table_.begin() + std::ptrdiff_t{y + 1} * size.x + x + 1;
            *corner = cell + corner[-1] + corner[-size.x] - corner[-size.x - 1];
            plane += cell.z;
            pushUnit_ += std::abs(cell.x) + std::abs(cell.y);
            for (int i = 0; i < nodesPerTile_ * nodesPerTile_; ++i) // each tile that holds this cell
                *(tiles.begin() + std::ptrdiff_t{y - i / nodesPerTile_} * size.x + x - i % nodesPerTile_) +=
                    cell;
        }
    for (const glm::dvec3 tile : tiles)
        kernel_.emplace_back(glm::round(fixedOne * tile / glm::dvec3(pushUnit_, pushUnit_, plane)));
    pushUnit_ /= plane;
    sums_.assign(static_cast<std::size_t>(nodes_.x) * static_cast<std::size_t>(nodes_.y), Share(0));
    world_ = world;
    law_ = law;
}

void WallPush::addTile(Tile tile, int sign) {
    const glm::ivec2 first = ((tile * nodesPerTile_ - reach_) % nodes_ + nodes_) % nodes_;
    for (int y = reach_.y, row = first.y; y >= -reach_.y; --y, row = (row + 1) % nodes_.y) {
        Share* sums = sums_.data() + std::ptrdiff_t{row} * nodes_.x;
        for (int x = reach_.x, column = first.x; x >= -reach_.x;
             --x, column = column + 1 == nodes_.x ? 0 : column + 1)
            sums[column] += sign * kernelAt({x, y});
    }
}

std::vector<glm::vec<2, std::uint8_t>> WallPush::gapsAlong(int axis) const {
    const TileGrid grid(world_);
    const int across = 1 - axis;
    const int length = nodes_[axis];
    std::vector<glm::vec<2, std::uint8_t>> gaps(sums_.size());
    std::vector<char> blocked(static_cast<std::size_t>(length));
    for (int line = 0; line < nodes_[across]; ++line) {
        // A line along a wall's face, or into a doorway beside it, is open.
        for (int first = 0; first < length; first += nodesPerTile_) {
            Tile own(first / nodesPerTile_);
            Tile beside = own;
            own[across] = line / nodesPerTile_;
            beside[across] = ((line == 0 ? nodes_[across] : line) - 1) / nodesPerTile_;
            std::fill_n(blocked.begin() + first, nodesPerTile_,
                        walls_.blocks(grid.indexOf(own)) && walls_.blocks(grid.indexOf(beside)));
        }
        const auto gapAt = [&](int along) {
            return gaps.begin() + (axis == 0 ? std::ptrdiff_t{line} * length + along
                                             : std::ptrdiff_t{along} * nodes_.x + line);
        };
        int back = reach_[axis];
        int forward = reach_[axis];
        for (int round = 0; round < 2; ++round) // the nearest wall may be over the edge
            for (int i = 0, mirrored = length - 1; i < length; ++i, --mirrored) {
                gapAt(i)->x = static_cast<std::uint8_t>(back);
                back = blocked.begin()[i] ? 0 : std::min(back + 1, reach_[axis]);
                forward = blocked.begin()[mirrored] ? 0 : std::min(forward + 1, reach_[axis]);
                gapAt(mirrored)->y = static_cast<std::uint8_t>(forward);
            }
    }
    return gaps;
}

glm::vec2 WallPush::rockAround(glm::ivec2 back, glm::ivec2 forward) const {
    const auto upTo = [&](int x, int y) {
        return *(table_.begin() + std::ptrdiff_t{y + reach_.y} * (2 * reach_.x + 1) + x + reach_.x);
    };
    const glm::dvec3 room = upTo(forward.x, forward.y) - upTo(-back.x, forward.y) - upTo(forward.x, -back.y) +
                            upTo(-back.x, -back.y);
    const glm::dvec2 lopsided(back.x != forward.x,
                              back.y != forward.y); // so that no rounding is left where it is 0
    return room.z > 1e-9 * table_.back().z ? -lopsided * glm::dvec2(room) / room.z : glm::dvec2(0);
}

void WallPush::markExits(WallField& field) const {
    const TileGrid grid(world_);
    std::vector<Tile> frontier;
    const auto reachFrom = [&](Tile tile, const auto& visit) {
        for (const Direction direction : {Direction::right, Direction::down, Direction::left, Direction::up})
            visit(grid.wrap(tile + stepOf(direction)), direction);
    };
    const auto leadOut = [&](Tile tile, Direction exit) {
        std::uint32_t& word = field.tiles[grid.indexOf(tile)];
        if ((word & (shared::blockedTile | shared::hasExit)) == shared::blockedTile) {
            word |= shared::hasExit | static_cast<std::uint32_t>(exit) * shared::exitStep;
            frontier.push_back(tile);
        }
    };
    for (std::size_t index = 0; index < grid.total(); ++index)
        if (walls_.blocks(index))
            reachFrom(grid.tileAt(index), [&](Tile next, Direction direction) {
                if (!walls_.blocks(grid.indexOf(next)))
                    leadOut(grid.tileAt(index), direction);
            });
    for (std::size_t i = 0; i < frontier.size(); ++i) // NOLINT(modernize-loop-convert): it grows
        reachFrom(frontier[i], [&](Tile next, Direction direction) { leadOut(next, turned(direction, 2)); });
}

WallField WallPush::assemble() const {
    const TileGrid grid(world_);
    const glm::vec2 sparse = sparseTermsOf(law_.value());
    WallField field{{grid.count(), nodes_, sparse.x, sparse.y, {0, 0}},
                    std::vector<std::uint32_t>(grid.total())};
    field.bounds.reserve(sums_.size());
    const auto alongX = gapsAlong(0);
    const auto alongY = gapsAlong(1);
    for (std::size_t node = 0; node < sums_.size(); ++node) {
        const Share sum = sums_[node];
        const glm::vec2 own =
            glm::dvec2(sum) * pushUnit_ / std::max(fixedOne - sum.z, double{leastOpen} * fixedOne);
        field.bounds.emplace_back(
            own, rockAround({alongX[node].x, alongY[node].x}, {alongX[node].y, alongY[node].y}));
    }

    for (std::size_t index = 0; index < grid.total(); ++index)
        field.tiles[index] = walls_.blocks(index) ? shared::blockedTile : 0;
    auto bounds = field.bounds.begin();
    for (int y = 0; y < nodes_.y; ++y)
        for (int x = 0; x < nodes_.x; ++x)
            if (*bounds++ != glm::vec4(0))
                for (const int column : {x, (x == 0 ? nodes_.x : x) - 1})
                    for (const int row : {y, (y == 0 ? nodes_.y : y) - 1})
                        field.tiles[grid.indexOf(Tile(column, row) / nodesPerTile_)] |= shared::nearWall;
    markExits(field);
    return field;
}

} // namespace manafield
