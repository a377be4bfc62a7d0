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
    constexpr int side = 24;
    const double half = std::min(disc.radius, std::max(world.width, world.height));
    Moments moments;
    for (int i = 0; i < side * side; ++i)
        if (const Point offset = ((Point(i % side, i / side) + 0.5) * (2.0 / side) - 1.0) * half;
            weightAt(offset, disc.radius) > 0 && inside(offset) &&
            eye.sees(world.placeOf(disc.centre + offset))) {
            const double area = weightAt(offset, disc.radius) * std::pow(2 * half / side, 2);
            moments = {moments.area + area, moments.mean + area * offset,
                       moments.spread + area * glm::outerProduct(offset, offset)};
        }
    moments.area = std::max(moments.area, std::pow(half / side, 2));
    moments.mean /= moments.area;
    // Each point stands for a little square, which has a spread of its own.
    moments.spread = moments.spread / moments.area - glm::outerProduct(moments.mean, moments.mean) +
                     glm::dmat2(std::pow(half / side, 2) / 3);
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
    return levelIn(simulation, {nearest == seen.end() ? disc.centre : nearest->at, spotRadius, disc.accepts});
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
