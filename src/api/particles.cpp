// The calls that add, count and spend particles.
#include "api/boundary.hpp"
#include "sim/senses.hpp"

using namespace manafield;
using namespace manafield::api;

namespace {

std::string fillPolarityOf(std::int32_t number, const Simulation& simulation) {
    const Polarity only = polarityFrom(number, simulation);
    return only == Polarity::none ? std::string(polarity_words::mixed)
                                  : simulation.state().scene.rules.polarities[only].name;
}

void writeTotals(std::span<const Census> found, std::span<std::size_t> totals) {
    std::transform(found.begin(), found.end(), totals.begin(),
                   [](const Census& census) { return census.total(); });
}

} // namespace

mf_status mf_add_particles(mf_sim* sim, const mf_disc* disc, size_t count) {
    return guarded(sim, [&](Simulation& simulation) {
        const Disc area = discFrom(*given(disc), simulation);
        requireRoom(count);
        if (simulation.state().scene.world.holds(area.centre))
            simulation.apply(AddParticles{{Shape::disc, count, fillPolarityOf(disc->polarity, simulation),
                                           area.centre.x, area.centre.y, area.radius},
                                          true});
    });
}

mf_status mf_add_particles_at(mf_sim* sim, const double* xy, size_t count, int32_t polarity) {
    return guarded(sim, [&](Simulation& simulation) {
        requireRoom(count);
        const std::span<const double> numbers = given(xy, 2 * count);
        std::vector<Point> points(count);
        for (std::size_t i = 0; i < count; ++i) {
            points[i] = {numbers[2 * i], numbers[2 * i + 1]};
            requireCoordinates(points[i].x, points[i].y);
        }
        simulation.apply(AddParticles{Fill::ofPoints(std::move(points), fillPolarityOf(polarity, simulation))});
    });
}

mf_status mf_count_many(mf_sim* sim, const mf_disc* discs, size_t size, size_t* counts) {
    return guarded(sim, [&](Simulation& simulation) {
        Request request;
        for (const mf_disc& disc : given(discs, size))
            request.counters.push_back(discFrom(disc, simulation));
        writeTotals(simulation.engine().resolve(request).counted, given(counts, size));
    });
}

mf_status mf_spend_many(mf_sim* sim, const mf_cost* costs, size_t size, size_t* got) {
    return guarded(sim, [&](Simulation& simulation) {
        const std::span<std::size_t> totals = given(got, size);
        std::vector<Taker> takers;
        for (const mf_cost& cost : given(costs, size))
            takers.push_back({discFrom(cost.disc, simulation), cost.most, cost.minimum});
        writeTotals(simulation.apply(Spend{std::move(takers)}).taken, totals);
    });
}

mf_status mf_count(mf_sim* sim, const mf_disc* disc, size_t* count) {
    return mf_count_many(sim, disc, 1, count);
}

mf_status mf_spend(mf_sim* sim, const mf_cost* cost, size_t* got) {
    return mf_spend_many(sim, cost, 1, got);
}

mf_status mf_spend_particles(mf_sim* sim, const mf_cost* cost, mf_particle* taken, size_t* got) {
    return guarded(sim, [&](Simulation& simulation) {
        const Taker taker{discFrom(given(cost)->disc, simulation), cost->most, cost->minimum};
        const std::span<mf_particle> room = given(taken, std::min(taker.quota, mostParticles));
        *given(got) = 0;
        for (const auto& [particle, at] : spendAndList(simulation, taker))
            room[(*got)++] = particleFor(particle, at, simulation);
    });
}
