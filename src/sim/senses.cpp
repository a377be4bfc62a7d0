#include "sim/senses.hpp"

#include "core/eye.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <map>
#include <numbers>

namespace manafield {

namespace {

/// From 1 at the centre to 0 at the rim, with no kink at either.
double weightAt(Point offset, double radius) {
    return std::pow(std::max(1 - glm::dot(offset, offset) / (radius * radius), 0.0), 2);
}

/// By id, so that sums over them repeat. Each is at its shortest offset from the centre.
std::vector<Located> particlesSeenIn(Simulation& simulation, const Disc& disc) {
    const Torus& world = simulation.state().scene.world;
    const Eye eye(simulation.wallMap().get(), world.placeOf(disc.centre), disc.radius);
    std::vector<Located> seen = particlesIn(simulation, Area::around(disc));
    for (Located& each : seen)
        each.at = disc.centre + world.offset(disc.centre, each.at);
    std::erase_if(seen, [&](const Located& each) {
        return glm::distance(each.at, disc.centre) >= disc.radius || !eye.sees(each.particle.place);
    });
    std::sort(seen.begin(), seen.end(),
              [](const Located& a, const Located& b) { return a.particle.id < b.particle.id; });
    return seen;
}

/// Of the part of a disc that its centre sees, weighted as the particles are.
struct Moments {
    double area = 0;
    Point mean{0};
    glm::dmat2 spread{0};
};

Moments momentsOf(const Simulation& simulation, const Disc& disc) {
    const Torus& world = simulation.state().scene.world;
    const Eye eye(simulation.wallMap().get(), world.placeOf(disc.centre), disc.radius);
    const auto inside = [&](Point offset) {
        return world.wraps ? std::abs(offset.x) <= world.width / 2 && std::abs(offset.y) <= world.height / 2
                           : world.holds(disc.centre + offset);
    };
    if (eye.unobstructed() && inside(Point(disc.radius)) && inside(Point(-disc.radius)))
        return {std::numbers::pi * disc.radius * disc.radius / 3, Point(0),
                glm::dmat2(disc.radius * disc.radius / 8)};
    constexpr int rays = 64;
    const double longest = std::min(disc.radius, 1.01 * world.diameter());
    Moments moments;
    for (int ray = 0; ray < rays; ++ray) {
        const Point direction = heading((ray + 0.5) / rays);
        const auto seen = [&](double distance) {
            return inside(distance * direction) && eye.sees(world.placeOf(disc.centre + distance * direction));
        };
        double depth = seen(longest) ? longest : longest / 2;
        for (int halving = 2; halving < 10 && depth < longest; ++halving)
            depth += std::ldexp(seen(depth) ? longest : -longest, -halving);
        const double u = std::pow(depth / disc.radius, 2);
        const auto integral = [&](double power) { // of the weight times r^(power - 1), over this ray's wedge
            return 2 * std::numbers::pi / rays * std::pow(depth, power) *
                   (1 / power - 2 * u / (power + 2) + u * u / (power + 4));
        };
        moments = {moments.area + integral(2), moments.mean + integral(3) * direction,
                   moments.spread + integral(4) * glm::outerProduct(direction, direction)};
    }
    moments.mean /= moments.area;
    moments.spread = moments.spread / moments.area - glm::outerProduct(moments.mean, moments.mean);
    return moments;
}

} // namespace

std::vector<Located> particlesIn(Simulation& simulation, const Area& area) {
    const Torus& world = simulation.state().scene.world;
    const Point margin = 4.0 * world.unit(); // the box is then cut to size in double precision
    Place low = world.placeOf(area.corner - margin);
    Place high = world.placeOf(area.corner + area.size + margin);
    for (const int axis : {0, 1})
        if (world.wraps && area.size[axis] + 3 * margin[axis] >= world.size()[axis]) {
            low[axis] = 0;
            high[axis] = ~0U;
        }
    std::vector<Located> found;
    for (const Particle& particle : simulation.engine().particlesIn(low, high)) {
        Point at = world.pointOf(particle.place);
        if (world.wraps)
            at -= world.size() * glm::floor((at - area.corner) / world.size());
        const Point within = at - area.corner;
        if (isAmong(particle.polarity, area.accepts) && std::min(within.x, within.y) >= 0 &&
            within.x < area.size.x && within.y < area.size.y)
            found.push_back({particle, at});
    }
    return found;
}

Level levelIn(Simulation& simulation, const Disc& disc) {
    double count = 0;
    Point sum(0);
    for (const Located& each : particlesSeenIn(simulation, disc)) {
        count += weightAt(each.at - disc.centre, disc.radius);
        sum += weightAt(each.at - disc.centre, disc.radius) * (each.at - disc.centre);
    }
    if (count == 0)
        return {disc.centre};
    // The slope of the plane that fits the density, so that the emptiness of a wall does not count as one.
    const Moments moments = momentsOf(simulation, disc);
    const double level = count / moments.area * levelArea;
    return {disc.centre, level, level * (glm::inverse(moments.spread) * (sum / count - moments.mean))};
}

Level richestIn(Simulation& simulation, const Disc& disc, double spotRadius) {
    // Squares of half a spot stand for their particles, so that the time grows no faster than their count.
    struct Square {
        double count = 0;
        Point sum{0};
    };
    const std::vector<Located> seen = particlesSeenIn(simulation, disc);
    std::map<std::pair<double, double>, Square> squares;
    for (const Located& each : seen) {
        const Point key = glm::floor((each.at - disc.centre) / (spotRadius / 2));
        Square& square = squares[{key.y, key.x}];
        square = {square.count + 1, square.sum + each.at};
    }
    Point best = disc.centre;
    double most = 0;
    for (const auto& [key, own] : squares) {
        Square around;
        for (const double row : {-2, -1, 0, 1, 2})
            for (auto other = squares.lower_bound({key.first + row, key.second - 2});
                 other != squares.end() && other->first <= std::pair(key.first + row, key.second + 2);
                 ++other) {
                const double weight =
                    weightAt(other->second.sum / other->second.count - own.sum / own.count, spotRadius);
                around = {around.count + weight * other->second.count, around.sum + weight * other->second.sum};
            }
        if (around.count > most) {
            most = around.count;
            best = around.sum / around.count;
        }
    }
    // A particle's own point is sure to be in sight.
    const auto nearest = std::min_element(seen.begin(), seen.end(), [&](const Located& a, const Located& b) {
        return glm::distance(a.at, best) < glm::distance(b.at, best);
    });
    return nearest == seen.end() ? Level{disc.centre}
                                 : levelIn(simulation, {nearest->at, spotRadius, disc.accepts});
}

std::vector<Located> spendAndList(Simulation& simulation, const Taker& taker) {
    const Torus& world = simulation.state().scene.world;
    const Point centre = world.wraps ? taker.disc.centre : world.wrap(taker.disc.centre);
    const Area area =
        Area::around({centre, 1.001 * taker.disc.radius + 4 * glm::length(world.unit()), taker.disc.accepts});
    std::vector<Located> taken = particlesIn(simulation, area);
    simulation.apply(Spend{{taker}});
    std::vector<std::uint64_t> left;
    for (const Located& each : particlesIn(simulation, area))
        left.push_back(each.particle.id);
    std::sort(left.begin(), left.end());
    std::erase_if(taken, [&](const Located& each) {
        return std::binary_search(left.begin(), left.end(), each.particle.id);
    });
    for (Located& each : taken)
        each.at = centre + world.offset(centre, each.at);
    std::sort(taken.begin(), taken.end(), [&](const Located& a, const Located& b) {
        return std::pair(glm::distance(a.at, centre), a.particle.id) <
               std::pair(glm::distance(b.at, centre), b.particle.id);
    });
    return taken;
}

} // namespace manafield
