// The calls on walls, snakes and food.
#include "api/boundary.hpp"

using namespace manafield;
using namespace manafield::api;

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
    return guarded(sim, [&](const Simulation& simulation) {
        const Scene& scene = simulation.state().scene;
        const std::span<std::uint8_t> room = given(blocked, std::min(capacity, TileGrid(scene.world).total()));
        *given(count) = room.size();
        for (std::size_t index = 0; index < room.size(); ++index)
            room[index] = scene.walls.blocks(index) ? 1 : 0;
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
