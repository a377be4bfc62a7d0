#include "engines/cpu/terrain_stage.hpp"

#include <hwy/cache_control.h>

namespace manafield::cpu {

Census applyTerrain(const Workers& workers, const shared::StepConstants& constants, const Terrain& terrain,
                    SumColumns& sums, Columns& particles) {
    sums.flow.resize(terrain.empty() ? 0 : sums.x.size());
    if (terrain.empty())
        return {};
    constexpr std::size_t chunk = 8192;
    const TerrainId* tiles = terrain.tiles()->data();
    std::vector<Census> withered(particles.size() / chunk + 1);
    workers.forChunks(particles.size(), chunk, [&](std::size_t begin, std::size_t end) {
        for (std::size_t slot = begin; slot < end; ++slot) {
            hwy::Prefetch(tiles +
                          shared::cellOf(particles.placeAt(slot + spareLanes - 1), constants.terrainTiles));
            const Place place = particles.placeAt(slot);
            const shared::TerrainTerms& terms =
                constants.terrains[tiles[shared::cellOf(place, constants.terrainTiles)]];
            sums.flow[slot] = terms.flow;
            if (shared::withers(terms, keyOfId(particles.id[slot]), constants.chanceKey) &&
                !shared::isDeleted(place)) {
                ++withered[begin / chunk][particles.polarityAt(slot)];
                particles.remove(slot);
            }
        }
    });
    Census all;
    for (const Census& some : withered)
        all += some;
    return all;
}

} // namespace manafield::cpu
