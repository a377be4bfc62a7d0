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
double reachOf(const ForceLaw& law) {
    return std::min(law.reach(7), 60 * law.range);
}

/// From the slope's integral outside a gap of about two thirds of the spacing: a fit for the exponential law,
/// and exact for a power law's tail.
glm::dvec2 sparseTermsOf(const ForceLaw& law) {
    if (law.shortRanged())
        return {1.8, 0.6};
    const double falloff = std::clamp(law.shape.falloff, 1.01, 4.0);
    const double exponent = 2 / (falloff + 1);
    const double tail = (falloff - 1) * std::pow(0.7, falloff - 1) / (2 * std::numbers::pi);
    return {std::numbers::pi * (falloff + 1) / (falloff - 1) * std::pow(tail, exponent), exponent};
}

shared::WallGrid wallGridOf(const ForceLaw& law, glm::uvec2 tiles, glm::uvec2 nodes) {
    const glm::vec2 sparse = sparseTermsOf(law);
    const double under = std::pow(double{sparse.x}, 1 / (1 - double{sparse.y}));
    return {tiles, nodes, sparse.x, sparse.y, static_cast<float>(std::min(under, 1e30)), 0};
}

/// Enough to follow the law. Nodes further apart than the particles would also show as stripes along the walls.
int nodesPerTileFor(const Torus& world, const ForceLaw& law, double particles) {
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

std::shared_ptr<const WallPushGrid> WallPush::gridOf(const Walls& walls, const Torus& world,
                                                     const ForceLaw& law, double particles) {
    if (walls.empty()) {
        if (field_)
            *this = {};
        return field_;
    }
    if (const int nodes = nodesPerTileFor(world, law, particles);
        law_ != law || world_ != world || nodesPerTile_ != nodes)
        prepare(world, law, nodes);
    if (!walls.sameAs(walls_) || !field_)
        update(walls);
    return field_;
}

void WallPush::update(const Walls& walls) {
    std::vector<std::uint8_t> stale(grid_.total());
    const std::shared_ptr<WallPushGrid> old = std::exchange(field_, {}); // null if an update ran out of memory
    const glm::ivec2 around = glm::min(2 * (reach_ / nodesPerTile_) + 5, grid_.count());
    for (std::size_t index = 0; index < grid_.total(); ++index) {
        const int change = int{walls.blocks(index)} - int{walls_.blocks(index)};
        if (change != 0)
            addTile(grid_.tileAt(index), change);
        if (change != 0 || (!old && walls.blocks(index)))
            fillTiles(stale, grid_, grid_.tileAt(index) - around / 2, around, 1);
    }
    walls_ = walls;

    // Its address changes, by which an engine knows to upload it.
    WallPushGrid field =
        !old                   ? WallPushGrid{wallGridOf(law_.value(), grid_.count(), nodes_),
                            std::vector<std::uint32_t>(grid_.total()), std::vector(sums_.size(), glm::vec4(0))}
        : old.use_count() == 1 ? std::move(*old)
                               : WallPushGrid(*old);
    for (std::size_t index = 0; index < grid_.total(); ++index)
        if (stale[index] != 0)
            fillBounds(field, grid_.tileAt(index));
    for (std::size_t index = 0; index < grid_.total(); ++index) {
        const bool near = stale[index] != 0 ? feelsWalls(field, grid_.tileAt(index))
                                            : shared::has(field.tiles[index], shared::nearWall);
        field.tiles[index] = (walls.blocks(index) ? shared::blockedTile : 0) | (near ? shared::nearWall : 0);
    }
    markExits(field);
    field_ = std::make_shared<WallPushGrid>(std::move(field));
}

void WallPush::prepare(const Torus& world, const ForceLaw& law, int nodesPerTile) {
    *this = {};
    grid_ = TileGrid(world);
    const double side = std::max(grid_.size().x, grid_.size().y);
    nodesPerTile_ = nodesPerTile;
    nodes_ = grid_.count() * nodesPerTile_;
    const Point spacing = world.size() / Point(nodes_);
    reach_ = glm::min(glm::min(glm::ceil(reachOf(law) / spacing), Point(longestReach)), Point(nodes_ / 2)) +
             Point(nodesPerTile_);

    // A range far under a sample's width acts as one of that width.
    constexpr int samplesPerNode = 3;
    const ForceLaw shape{law.law, std::max(law.range, side / (2 * samplesPerNode * nodesPerTile_)), law.shape};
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

int WallPush::openRun(Tile first, Tile step, Tile beside) const {
    const int most = (step.x != 0 ? reach_.x : reach_.y) / nodesPerTile_ + 2; // past the reach of any node
    int run = 0;
    for (Tile tile = grid_.wrap(first); run < most; ++run, tile = grid_.wrap(tile + step))
        if (walls_.blocks(grid_, tile) && walls_.blocks(grid_, tile + beside))
            break;
    return run;
}

void WallPush::fillBounds(WallPushGrid& field, Tile tile) const {
    // Open tiles back and forward: by axis, and for the line of nodes on the tile's edge and the lines inside.
    std::array<std::array<glm::ivec2, 2>, 2> runs{};
    for (const std::size_t axis : {0U, 1U}) {
        const Tile step(1 - axis, axis);
        for (const std::size_t inside : {0U, 1U}) {
            const Tile beside = inside == 1 ? Tile(0) : step - 1;
            runs.at(axis).at(inside) = {openRun(tile - step, -step, beside), openRun(tile, step, beside)};
        }
    }
    // In nodes, back and forward.
    const auto gapsOf = [&](glm::ivec2 run, int along, int reach) {
        const bool buried = run.y == 0;
        return glm::min(buried ? glm::ivec2(along > 0 ? 0 : run.x * nodesPerTile_, 0)
                               : run * nodesPerTile_ + glm::ivec2(along, -along),
                        reach);
    };
    for (int y = 0; y < nodesPerTile_; ++y)
        for (int x = 0; x < nodesPerTile_; ++x) {
            const glm::ivec2 alongX = gapsOf(runs[0][y > 0 ? 1 : 0], x, reach_.x);
            const glm::ivec2 alongY = gapsOf(runs[1][x > 0 ? 1 : 0], y, reach_.y);
            const std::size_t node = indexOf(tile * nodesPerTile_ + glm::ivec2(x, y));
            const Share sum = sums_[node];
            const glm::vec2 own =
                glm::dvec2(sum) * pushUnit_ / std::max(fixedOne - sum.z, double{leastOpen} * fixedOne);
            const glm::vec2 rock = rockAround({alongX.x, alongY.x}, {alongX.y, alongY.y});
            field.bounds[node] =
                glm::vec4(own, rock) + 0.0f; // turns -0 into the 0 of a node that was never near a wall
        }
}

bool WallPush::feelsWalls(const WallPushGrid& field, Tile tile) const {
    for (int y = 0; y <= nodesPerTile_; ++y)
        for (int x = 0; x <= nodesPerTile_; ++x)
            if (field.bounds[indexOf((tile * nodesPerTile_ + glm::ivec2(x, y)) % nodes_)] != glm::vec4(0))
                return true;
    return false;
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

void WallPush::markExits(WallPushGrid& field) const {
    std::vector<Tile> frontier;
    const auto reachFrom = [&](Tile tile, const auto& visit) {
        for (const Direction direction : {Direction::right, Direction::down, Direction::left, Direction::up})
            visit(grid_.wrap(tile + stepOf(direction)), direction);
    };
    const auto leadOut = [&](Tile tile, Direction exit) {
        std::uint32_t& word = field.tiles[grid_.indexOf(tile)];
        if ((word & (shared::blockedTile | shared::hasExit)) == shared::blockedTile) {
            word |= shared::hasExit | static_cast<std::uint32_t>(exit) * shared::exitStep;
            frontier.push_back(tile);
        }
    };
    for (std::size_t index = 0; index < grid_.total(); ++index)
        if (walls_.blocks(index))
            reachFrom(grid_.tileAt(index), [&](Tile next, Direction direction) {
                if (!walls_.blocks(grid_, next))
                    leadOut(grid_.tileAt(index), direction);
            });
    for (std::size_t i = 0; i < frontier.size(); ++i) // NOLINT(modernize-loop-convert): it grows
        reachFrom(frontier[i], [&](Tile next, Direction direction) { leadOut(next, turned(direction, 2)); });
}

} // namespace manafield
