#include "gizmos/snake/snake.hpp"

#include <bitset>
#include <tuple>

namespace manafield {

namespace {

/// In tiles, along each axis.
constexpr int lookAhead = 12;

struct Prospect {
    /// Tiles that can be reached.
    std::size_t room = 0;
    /// Of the best food in sight: its worth over the steps to it.
    double food = 0;
};

/// A breadth-first search from the tile that a turn leads to.
Prospect explore(const Snake& snake, Tile start, Surroundings& surroundings) {
    constexpr std::size_t side = 2 * lookAhead + 1;
    std::bitset<side * side> seen;
    std::vector<std::pair<Tile, int>> queue;
    Prospect prospect;
    const auto visit = [&](Tile offset, int steps) {
        const glm::vec<2, std::size_t> at(offset + lookAhead);
        if (std::max(std::abs(offset.x), std::abs(offset.y)) > lookAhead || seen[at.y * side + at.x])
            return;
        seen[at.y * side + at.x] = true;
        const Occupant met = surroundings.tileMap().at(start + offset);
        if (met.solid())
            return;
        queue.emplace_back(offset, steps);
        if (const Food* food = Food::in(met))
            prospect.food =
                std::max(prospect.food,
                         static_cast<double>(food->value + std::min(food->venom, snake.shotsUsed)) / steps);
    };
    visit({0, 0}, 1);
    for (; prospect.room < queue.size(); ++prospect.room)
        for (int quarters = 0; quarters < 4; ++quarters) {
            const auto [offset, steps] = queue[prospect.room];
            visit(offset + stepOf(turned(Direction::right, quarters)), steps + 1);
        }
    return prospect;
}

/// Of the food that it can get to.
std::optional<Point> nearestFood(Point from, Surroundings& surroundings) {
    const Torus& world = surroundings.world();
    const TileGrid& grid = surroundings.tileMap().grid();
    const std::vector<Tile> region = surroundings.tileMap().regionAround(grid.tileOf(from));
    const auto reachable = [&](const Gizmo& food) {
        return region.empty() || std::find(region.begin(), region.end(), food.tileAt(grid)) != region.end();
    };
    std::optional<Point> nearest;
    for (const TileGizmo* gizmo : surroundings.tileMap().gizmos())
        if (dynamic_cast<const Food*>(gizmo) && !gizmo->tiles.empty() &&
            (!nearest || world.distance(from, gizmo->position()) < world.distance(from, *nearest)) &&
            reachable(*gizmo))
            nearest = gizmo->position();
    return nearest;
}

} // namespace

Direction chooseWay(const Snake& snake, std::optional<Point> mana, Surroundings& surroundings) {
    const TileGrid& grid = surroundings.tileMap().grid();
    const Tile head = grid.tileOf(snake.position());
    const std::size_t enough = std::min<std::size_t>(snake.tiles.size() + 2, 150);
    mana = mana ? mana : nearestFood(snake.position(), surroundings);
    Direction best = snake.facing;
    std::tuple<std::size_t, double, double> bestRank{0, 0, -largestValue};
    const int side = surroundings.randomFor(snake).fraction() < 0.5 ? 1 : -1;
    for (const int quarters : {0, side, -side}) {
        const Direction way = turned(snake.facing, quarters);
        const Tile next = head + stepOf(way);
        const Prospect prospect = explore(snake, next, surroundings);
        // A turn has to gain most of a tile, or the snake would wriggle after every particle.
        const double detour =
            mana ? surroundings.world().distance(grid.centreOf(next), *mana) / grid.size().x : 0;
        const std::tuple rank{std::min(prospect.room, enough), prospect.food,
                              -detour - 0.7 * std::abs(quarters)};
        if (rank > bestRank) {
            bestRank = rank;
            best = way;
        }
    }
    return best;
}

bool wantsToShoot(const Snake& snake, Surroundings& surroundings) {
    const Tile head = surroundings.tileMap().grid().tileOf(snake.position());
    const auto blocked = [&](int quarters) {
        return surroundings.tileMap().at(head + stepOf(turned(snake.facing, quarters))).solid();
    };
    for (int distance = 1; distance <= lookAhead; ++distance) {
        const Occupant met = surroundings.tileMap().at(head + distance * stepOf(snake.facing));
        if (met.wall)
            return distance == 1 && blocked(1) && blocked(-1); // its only way out
        if (met.solid()) {
            constexpr double nerve = 0.06; // a tick, so that a player can get out of the way
            const auto* other = dynamic_cast<const Snake*>(met.gizmo);
            return met.gizmo != &snake && other && (!other->player || other->started) &&
                   surroundings.randomFor(snake).keyed(1).fraction() < nerve;
        }
    }
    return false;
}

} // namespace manafield
