// The calls on walls, terrain, snakes and food.
#include "api/boundary.hpp"

using namespace manafield;
using namespace manafield::api;

namespace {

template <class Read>
mf_status readEachTile(mf_sim* sim, std::uint8_t* values, std::size_t capacity, std::size_t* count, Read read) {
    return guarded(sim, [&](const Simulation& simulation) {
        const Scene& scene = simulation.state().scene;
        const std::span<std::uint8_t> room = given(values, std::min(capacity, TileGrid(scene.world).total()));
        *given(count) = room.size();
        for (std::size_t index = 0; index < room.size(); ++index)
            room[index] = read(scene, index);
    });
}

} // namespace

mf_status mf_steer_gizmo(mf_sim* sim, uint64_t id, int32_t move) {
    return guarded(sim, [&](Simulation& simulation) {
        ParameterInfo{.key = "the move", .valid = {MF_RIGHT, MF_FIRE}, .type = ValueType::whole}.require(move);
        simulation.apply(Steer{id, move});
    });
}

mf_status mf_set_walls(mf_sim* sim, const mf_tile* tiles, size_t size, int32_t blocked) {
    return guarded(sim, [&](Simulation& simulation) {
        SetWalls edit{{}, blocked != 0};
        for (const mf_tile tile : given(tiles, size))
            edit.tiles.emplace_back(tile.column, tile.row);
        simulation.apply(edit);
    });
}

mf_status mf_read_walls(mf_sim* sim, uint8_t* blocked, size_t capacity, size_t* count) {
    return readEachTile(sim, blocked, capacity, count,
                        [](const Scene& scene, std::size_t index) { return scene.walls.blocks(index); });
}

mf_status mf_set_terrain(mf_sim* sim, const mf_tile* tiles, size_t size, const char* name) {
    return guarded(sim, [&](Simulation& simulation) {
        const TerrainId id = name ? simulation.state().scene.terrain.namedOrNone(name) : 0;
        PaintTerrain edit;
        for (const mf_tile tile : given(tiles, size))
            edit.tiles.emplace_back(Tile(tile.column, tile.row), id);
        simulation.apply(edit);
    });
}

mf_status mf_read_terrain(mf_sim* sim, uint8_t* terrains, size_t capacity, size_t* count) {
    return readEachTile(sim, terrains, capacity, count,
                        [](const Scene& scene, std::size_t index) { return scene.terrain.at(index); });
}

mf_status mf_read_terrain_names(mf_sim* sim, const char** names, size_t capacity, size_t* count) {
    static_assert(MF_MOST_TERRAINS == shared::mostTerrains);
    return guarded(sim, [&](const Simulation& simulation) {
        const std::span<const TerrainKind> kinds = simulation.state().scene.terrain.kinds();
        const std::span<const char*> room = given(names, std::min(capacity, kinds.size()));
        *given(count) = room.size();
        for (std::size_t i = 0; i < room.size(); ++i)
            room[i] = kinds[i].name.c_str();
    });
}

mf_status mf_read_gizmo_tiles(mf_sim* sim, uint64_t id, mf_tile* tiles, size_t capacity, size_t* count) {
    return guarded(sim, [&](const Simulation& simulation) {
        const Scene& scene = simulation.state().scene;
        const std::span<const Tile> all = scene.at(id).tiles();
        const std::span<mf_tile> room = given(tiles, std::min(capacity, all.size()));
        *given(count) = room.size();
        for (std::size_t i = 0; i < room.size(); ++i) {
            const Tile tile = scene.at(id)->tileAt(TileGrid(scene.world), all[i]);
            room[i] = {tile.x, tile.y};
        }
    });
}
