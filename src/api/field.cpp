// The calls that read the field: its particles, its density and its level.
#include "api/boundary.hpp"
#include "sim/senses.hpp"

using namespace manafield;
using namespace manafield::api;

namespace {

Area areaFrom(const mf_rect& rect, const Simulation& simulation) {
    requireCoordinates(rect.left, rect.top);
    ParameterInfo{.key = "the width"}.require(rect.width);
    ParameterInfo{.key = "the height"}.require(rect.height);
    return {{rect.left, rect.top},
            {rect.width, rect.height},
            discFrom({0, 0, 0, rect.polarity}, simulation).accepts};
}

void requireGridSides(std::size_t columns, std::size_t rows) {
    for (const std::size_t side : {columns, rows})
        ParameterInfo{.key = "a side of the grid", .valid = {1, 4096}, .type = ValueType::whole}.require(
            static_cast<double>(side));
}

mf_level levelFor(const Level& level) {
    return {level.at.x, level.at.y, level.level, level.gradient.x, level.gradient.y};
}

} // namespace

mf_status mf_density(mf_sim* sim, size_t columns, size_t rows, int32_t polarity, float* cells) {
    return guarded(sim, [&](Simulation& simulation) {
        requireGridSides(columns, rows);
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
        for (std::size_t i = 0; i < room.size(); ++i)
            room[i] = particleFor(all[i], world.pointOf(all[i].place), simulation);
    });
}

mf_status mf_read_particles_in(mf_sim* sim, const mf_rect* rect, mf_particle* particles, size_t capacity,
                               size_t* count) {
    return guarded(sim, [&](Simulation& simulation) {
        const std::vector<Located> found = particlesIn(simulation, areaFrom(*given(rect), simulation));
        const std::span<mf_particle> room = given(particles, std::min(capacity, found.size()));
        *given(count) = room.size();
        for (std::size_t i = 0; i < room.size(); ++i)
            room[i] = particleFor(found[i].particle, found[i].at, simulation);
    });
}

mf_status mf_density_in(mf_sim* sim, const mf_rect* rect, size_t columns, size_t rows, float* cells) {
    return guarded(sim, [&](Simulation& simulation) {
        requireGridSides(columns, rows);
        const Area area = areaFrom(*given(rect), simulation);
        const std::span<float> room = given(cells, columns * rows);
        std::vector<std::uint32_t> counts(room.size());
        for (const Located& each : particlesIn(simulation, area)) {
            const glm::uvec2 cell = glm::min((each.at - area.corner) / area.size * Point(columns, rows),
                                             Point(columns - 1, rows - 1));
            ++counts[cell.y * columns + cell.x];
        }
        std::transform(counts.begin(), counts.end(), room.begin(),
                       [](std::uint32_t count) { return static_cast<float>(count); });
    });
}

mf_status mf_get_level(mf_sim* sim, const mf_disc* disc, mf_level* level) {
    return guarded(sim, [&](Simulation& simulation) {
        *given(level) = levelFor(levelIn(simulation, discFrom(*given(disc), simulation)));
    });
}

mf_status mf_find_richest(mf_sim* sim, const mf_disc* disc, double spot_radius, mf_level* spot) {
    return guarded(sim, [&](Simulation& simulation) {
        ParameterInfo{.key = "the spot's radius", .valid = {1e-3, largestValue}}.require(spot_radius);
        *given(spot) = levelFor(richestIn(simulation, discFrom(*given(disc), simulation), spot_radius));
    });
}
