#include "engines/cpu/overlaps.hpp"

#include <bit>

namespace manafield::cpu {

void nudgeOverlapping(const Workers& workers, const CellList& cells, std::uint32_t key, glm::uvec2 tiles,
                      Columns& particles) {
    // Particles on one point lie in one row, so each band of rows has a small hash table of its own.
    // A nearly empty one keeps the branches predictable.
    constexpr std::size_t particlesPerBand = 512;
    const std::size_t rows = cells.grid().cells.y;
    workers.forChunks(
        rows, 1 + particlesPerBand * rows / (particles.size() + 1), [&](std::size_t top, std::size_t bottom) {
            const std::uint32_t begin = cells.rowStart(top);
            const std::uint32_t end = cells.rowStart(bottom);
            std::vector<std::uint32_t> firstOnPoint(std::bit_ceil(std::size_t{end - begin}) *
                                                        (end - begin < 4 * particlesPerBand ? 16 : 2),
                                                    shared::nobody);
            std::vector<std::uint32_t> overlapping;
            for (std::uint32_t slot = begin; slot < end; ++slot) {
                const Place place = particles.placeAt(slot);
                for (std::size_t probe =
                         (std::bit_cast<std::uint64_t>(place | 1U) * 0x9e3779b97f4a7c15U) >> 32U;
                     ; ++probe) {
                    std::uint32_t& first = firstOnPoint[probe & (firstOnPoint.size() - 1)];
                    if (first == shared::nobody)
                        first = slot;
                    else if (shared::onOnePoint(place, particles.placeAt(first)))
                        overlapping.insert(overlapping.end(), {first, slot});
                    else
                        continue;
                    break;
                }
            }
            std::sort(overlapping.begin(), overlapping.end());
            overlapping.erase(std::unique(overlapping.begin(), overlapping.end()), overlapping.end());
            for (const std::uint32_t slot : overlapping) {
                const Place place =
                    shared::nudged(particles.placeAt(slot), keyOfId(particles.id[slot]), key, tiles);
                particles.x[slot] = place.x;
                particles.y[slot] = place.y;
            }
        });
}

} // namespace manafield::cpu
