#include "engines/gpu/discs.hpp"

#include "engines/common/constants.hpp"

namespace manafield::gpu {

glm::uvec4 Discs::upload(const Torus& world, bool amongWalls, const Request& request) {
    std::vector<Disc> sought;
    sought.reserve(request.seekers.size());
    for (const Seeker& seeker : request.seekers)
        sought.push_back(seeker.discIn(world, amongWalls));
    std::vector<shared::Reach> reaches;
    const auto append = [&](const auto& list) {
        for (const auto& item : list)
            reaches.push_back(reachOf(world, item));
        return static_cast<std::uint32_t>(reaches.size());
    };
    // Braces, so that the four run in order.
    const glm::uvec4 ends{append(request.erasers), append(request.takers), append(request.counters),
                          append(sought)};
    reaches_.assign(reaches);
    return ends;
}

void Discs::run(Queue& queue, const ParticleBuffers& particles, const gl::Buffer& tiles, std::uint32_t window,
                bool wideIds) {
    const glm::uvec4 ends = queue.constants().reachEnds;
    const std::size_t slots = particles.slots();
    const std::size_t takers = ends.y - ends.x;
    const std::size_t passes = gl::groupsFor(ends.y, window);
    offers_.resize(takers > 0 ? std::min<std::size_t>(passes, 2) * slots * sizeof(shared::Offer) : 0);
    const gl::Bindings bindings{particles.places, particles.bodies, reaches_, queue.results(), offers_, tiles};
    const double perReach = queue.constants().walls.solid != 0 ? pairsPerLongSight : 1;

    if (ends.y > 0)
        queue.runInPasses({"erase", queue.wallOptions()}, {slots, passes, perReach * std::min(ends.y, window)},
                          bindings, window);
    constexpr double readingsOfEachOffer = 5;
    queue.forSlices(takers, readingsOfEachOffer * static_cast<double>(slots),
                    [&](std::size_t first, std::size_t end) {
                        queue.run({"take"}, end - first, bindings, glm::uvec4(ends.x + first, 0, 0, 0));
                    });

    const std::size_t reachesPerLook =
        std::clamp(window / shared::placesPerLooker, 1U, 2048U); // bounds the loops of one invocation
    const std::size_t lookers = gl::groupsFor(slots, std::size_t{shared::groupSize} * shared::placesPerLooker);
    for (std::uint32_t phase = 0; phase < 4; phase += phase == 0 && !wideIds ? 2 : 1) {
        const std::size_t from = phase == 0 ? ends.y : ends.z;
        queue.forSlices(
            ends.w - from, perReach * static_cast<double>(slots),
            [&](std::size_t first, std::size_t end) {
                queue.run({"look", queue.wallOptions()}, lookers, bindings,
                          glm::uvec4(from + first, from + end, phase, wideIds));
            },
            reachesPerLook);
    }
    queue.endStage(Stage::discs);
}

std::vector<std::vector<std::size_t>> wavesOf(const Torus& world, std::span<const Taker> takers) {
    // Comparing all pairs would be quadratic, so each stretch of takers simply waits for the one before.
    const glm::vec2 unit = world.unit();
    std::vector<std::vector<std::size_t>> waves;
    std::vector<std::tuple<Place, float, std::size_t>> earlier;
    std::size_t firstWave = 0;
    for (std::size_t i = 0; i < takers.size(); ++i) {
        if (i % longestWave == 0) {
            earlier.clear();
            firstWave = waves.size();
        }
        const Place centre = world.placeOf(takers[i].disc.centre);
        const auto radius = static_cast<float>(1.001 * takers[i].disc.radius);
        std::size_t wave = firstWave;
        for (const auto& [otherCentre, otherRadius, otherWave] : earlier)
            if (shared::distanceSquaredBetween(centre, otherCentre, unit) <=
                (radius + otherRadius) * (radius + otherRadius))
                wave = std::max(wave, otherWave + 1);
        earlier.emplace_back(centre, radius, wave);
        waves.resize(std::max(waves.size(), wave + 1));
        waves[wave].push_back(i);
    }
    return waves;
}

} // namespace manafield::gpu
