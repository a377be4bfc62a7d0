#include "sim/evenness.hpp"

#include "engines/cpu/cell_list.hpp"

namespace manafield {

double evennessOf(const Torus& world, std::span<const Particle> particles) {
    const std::size_t count = particles.size();
    if (count < 2)
        return 0;
    const double spacing = std::sqrt(world.area() / static_cast<double>(count));
    const shared::Grid grid = cpu::searchGrid(world, count);
    cpu::Columns unsorted;
    unsorted.append(particles);
    cpu::Columns sorted;
    cpu::CellList cells;
    cells.sort(Workers(1), grid, unsorted, sorted, false);

    std::size_t tried = 0;
    const auto nearestDistance = [&](std::size_t slot) {
        const Place place = sorted.placeAt(slot);
        for (auto reach = static_cast<float>(1.2 * spacing);; reach *= 2) {
            float nearest = std::numeric_limits<float>::max();
            cells.forSpansNear(place, place, reach, [&](cpu::Span span) {
                tried += span.end - span.begin;
                for (std::uint32_t other = span.begin; other < span.end; ++other)
                    if (other != slot)
                        nearest = std::min(
                            nearest, shared::distanceSquaredBetween(place, sorted.placeAt(other), grid.unit));
            });
            if (nearest <= reach * reach)
                return std::sqrt(double{nearest});
        }
    };

    // A prime stride scatters the sample, so that it stays fair when a tight clump uses up the budget early.
    constexpr std::size_t stride = 2'654'435'761;
    constexpr std::size_t mostSampled = 4096;
    double sum = 0;
    std::size_t sampled = 0;
    for (; sampled < std::min(count, mostSampled) && tried < mostSampled * mostSampled; ++sampled)
        sum += nearestDistance(sampled * stride % count);
    return sum / static_cast<double>(sampled) * 2 / spacing;
}

} // namespace manafield
