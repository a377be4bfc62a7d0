#include "engines/reference/walls.hpp"

#include <glm/geometric.hpp>

namespace manafield::reference {

namespace {

/// In tiles. A place stands for the middle of the two steps that it spans.
Point tilesOf(Place place, glm::uvec2 tiles) {
    return Point(place | 1U) / double{shared::stepsPerWorld} * Point(tiles);
}

/// Whether the line crosses from the centre of this wall tile to that of one which it only touches.
bool crossesJoint(const Walls& walls, const TileGrid& grid, Tile tile, Point start, Point along) {
    const auto cross = [](Point a, Point b) { return a.x * b.y - a.y * b.x; };
    const Point centre = Point(tile) + 0.5 - start;
    for (const Tile way : {Tile(1, 1), Tile(1, -1), Tile(-1, 1), Tile(-1, -1)})
        if (cross(centre, along) * cross(centre + Point(way), along) < 0 &&
            cross(-centre, way) * cross(along - centre, way) < 0 && walls.blocks(grid, tile + way) &&
            !walls.blocks(grid, tile + Tile(way.x, 0)) && !walls.blocks(grid, tile + Tile(0, way.y)))
            return true;
    return false;
}

Point exitOf(const WallMap& map, Place place) {
    const TileGrid grid(map.world());
    const Tile tile = grid.tileOf(place);
    const Point fromCentre = tilesOf(place, grid.count()) - (Point(tile) + 0.5);
    const Tile toRefuge =
        map.grid().refuge.x == shared::nobody ? Tile(0) : glm::sign(Tile(map.grid().refuge) - tile);
    Tile exit = toRefuge.x != 0 ? Tile(toRefuge.x, 0) : toRefuge;
    double nearest = shared::longestExit;
    for (int quarters = 0; quarters < 4; ++quarters) {
        const Tile way = stepOf(turned(Direction::right, quarters));
        for (int tiles = 1; tiles - 0.5 - glm::dot(Point(way), fromCentre) < nearest; ++tiles)
            if (!map.walls().blocks(grid, tile + tiles * way)) {
                nearest = tiles - 0.5 - glm::dot(Point(way), fromCentre);
                exit = way;
                break;
            }
    }
    return exit;
}

} // namespace

double chordOf(const Ground& ground, Place from, Point offset) {
    if (!ground.map || ground.map->walls().empty())
        return 0;
    const Walls& walls = ground.map->walls();
    const TileGrid grid(ground.world);
    Tile tile = grid.tileOf(from);
    const Point exact = tilesOf(from, grid.count());
    const Point start =
        glm::clamp(exact, Point(tile) + double{shared::eyeMargin}, Point(tile + 1) - double{shared::eyeMargin});
    const Point along = exact + offset / grid.size() - start;
    double chord = 0;
    for (double entered = 0; entered < 1 && chord < 1;) {
        const auto leavesAt = [&](int axis) {
            return along[axis] == 0 ? 2 : (tile[axis] + (along[axis] > 0 ? 1 : 0) - start[axis]) / along[axis];
        };
        const int axis = leavesAt(0) < leavesAt(1) ? 0 : 1;
        const double left = std::min(leavesAt(axis), 1.0);
        if (walls.blocks(grid, tile))
            chord +=
                crossesJoint(walls, grid, tile, start, along)
                    ? std::numeric_limits<double>::infinity()
                    : (left - entered) * glm::length(along) * (left < 1 ? 1 : 1 + double{shared::buriedWeight});
        entered = left;
        tile[axis] += along[axis] > 0 ? 1 : -1;
    }
    return chord;
}

Particle movedAmongWalls(Particle particle, Point velocity, const WallMap& map, const Rules& rules) {
    const Torus& world = map.world();
    const glm::ivec2 count(map.grid().tiles);
    const Point sides = world.size() / Point(count);
    const auto blocked = [&](Tile tile) {
        return !map.walls().empty() && map.walls().blocks(TileGrid(world), tile);
    };
    Tile tile(tilesOf(particle.place, count));
    if (blocked(tile))
        velocity = exitOf(map, particle.place) * glm::min(sides / (2 * rules.timestep), rules.maxSpeed);

    Point at = world.pointOf(particle.place);
    for (const int axis : {0, 1}) {
        const double side = sides[axis];
        const double longest = 0.49 * world.size()[axis];
        at[axis] += std::clamp(velocity[axis] * rules.timestep, -longest, longest);
        Tile step(0);
        step[axis] = velocity[axis] > 0 ? 1 : -1;
        for (; (std::floor((at[axis] + world.unit()[axis]) / side) - tile[axis]) * step[axis] > 0; tile += step)
            if (const int next = tile[axis] + step[axis]; (!world.wraps && (next < 0 || next == count[axis])) ||
                                                          (blocked(tile + step) && !blocked(tile))) {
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
