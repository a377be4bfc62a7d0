// The calls that add, count, spend and read particles.
#include "api/boundary.hpp"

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
        const auto [centre, radius, accepts] = discFrom(*given(disc), simulation);
        requireRoom(count);
        simulation.apply(AddParticles{
            {Shape::disc, count, fillPolarityOf(disc->polarity, simulation), centre.x, centre.y, radius}});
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

mf_status mf_density(mf_sim* sim, size_t columns, size_t rows, int32_t polarity, float* cells) {
    return guarded(sim, [&](Simulation& simulation) {
        for (const std::size_t side : {columns, rows})
            ParameterInfo{.key = "a side of the grid", .valid = {1, 4096}, .type = ValueType::whole}.require(
                static_cast<double>(side));
        PatchGrid grid{{columns, rows}};
        if (const Polarity only = polarityFrom(polarity, simulation); only != Polarity::none) {
            grid.groups.items.fill(1);
            grid.groups[only] = 0;
        }
        const std::span<float> counts = given(cells, grid.size());
        const Patches patches = simulation.engine().patches(grid);
        for (std::size_t cell = 0; cell < counts.size(); ++cell)
            counts[cell] = static_cast<float>(patches.count(cell, 0));
    });
}

mf_status mf_read_particles(mf_sim* sim, mf_particle* particles, size_t capacity, size_t* count) {
    return guarded(sim, [&](const Simulation& simulation) {
        const std::vector<Particle> all = simulation.engine().particles();
        const std::span<mf_particle> room = given(particles, std::min(capacity, all.size()));
        *given(count) = room.size();
        const Torus world = simulation.state().scene.world;
        for (std::size_t i = 0; i < room.size(); ++i) {
            const Point at = world.pointOf(all[i].place);
            room[i] = {all[i].id,
                       at.x,
                       at.y,
                       all[i].velocity.x,
                       all[i].velocity.y,
                       simulation.state().scene.rules.polarities[all[i].polarity].number};
        }
    });
}
