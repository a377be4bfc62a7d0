#include "engines/reference/walls.hpp"

#include <glm/geometric.hpp>

namespace manafield::reference {

Point wallPushOn(Place place, const Push& own, const Rules& rules, const WallPushGrid& walls) {
    const double measured = std::max(own.nearness - double{shared::faintNearness}, 0.0);
    const double nearness =
        rules.fullStrength() *
        std::max(measured, double{walls.grid.sparseFactor} * std::pow(measured, walls.grid.sparseExponent));
    const glm::uvec2 nodes = walls.grid.nodes;
    const Point at = Point(place | 1U) / double{shared::stepsPerWorld} * Point(nodes);
    glm::dvec4 bounds(0);
    for (const glm::uvec2 corner : {glm::uvec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        const glm::uvec2 node = glm::uvec2(at) + corner;
        const Point weight = 1.0 - glm::abs(at - Point(node));
        bounds += weight.x * weight.y * nearness *
                  glm::dvec4(walls.bounds[node.y % nodes.y * nodes.x + node.x % nodes.x]);
    }
    const Point tiles(bounds.x, bounds.y);
    const Point rock(bounds.z, bounds.w);
    if (rules.inertia && static_cast<float>(rules.momentum) > shared::coastingKeep)
        return rock;
    return glm::clamp(-own.push, glm::min(tiles, rock), glm::max(tiles, rock));
}

Particle movedAmongWalls(Particle particle, Point velocity, const WallPushGrid& walls, const Torus& world,
                         const Rules& rules) {
    const TileGrid grid(world);
    const auto wordOf = [&](Tile tile) { return walls.tiles[grid.indexOf(grid.wrap(tile))]; };
    const auto blocked = [&](Tile tile) { return shared::has(wordOf(tile), shared::blockedTile); };
    Tile tile = grid.tileOf(particle.place);
    if (blocked(tile)) {
        Point exit(stepOf(static_cast<Direction>(wordOf(tile) / shared::exitStep % 4)));
        const Point fromCentre =
            Point(particle.place | 1U) / double{shared::stepsPerWorld} * Point(grid.count()) -
            (Point(tile) + 0.5);
        double furthest = -1;
        for (int quarters = 0; quarters < 4; ++quarters)
            if (const Tile way = stepOf(turned(Direction::right, quarters));
                !blocked(tile + way) && glm::dot(Point(way), fromCentre) > furthest) {
                furthest = glm::dot(Point(way), fromCentre);
                exit = way;
            }
        velocity = exit * glm::min(grid.size() / (2 * rules.timestep), rules.maxSpeed);
        velocity *= shared::has(wordOf(tile), shared::hasExit) ? 1 : 0;
    }

    Point at = world.pointOf(particle.place);
    for (const int axis : {0, 1}) {
        const double side = grid.size()[axis];
        const double longest = 0.49 * world.size()[axis];
        at[axis] += std::clamp(velocity[axis] * rules.timestep, -longest, longest);
        Tile step(0);
        step[axis] = velocity[axis] > 0 ? 1 : -1;
        // A place stands for the middle of the two steps that it spans.
        for (; (std::floor((at[axis] + world.unit()[axis]) / side) - tile[axis]) * step[axis] > 0; tile += step)
            if (blocked(tile + step) && !blocked(tile)) {
                const double own = (keyOfId(particle.id) >> 16 * axis & 0xffffU) / 65536.0;
                const double gap = (1 - own / 2) / shared::wallGapsPerTile;
                at[axis] = (tile[axis] + 0.5 + step[axis] * (0.5 - gap)) * side;
                velocity[axis] = 0;
                break;
            }
    }
    particle.velocity = velocity;
    particle.place = world.placeOf(at);
    return particle;
}

} // namespace manafield::reference
