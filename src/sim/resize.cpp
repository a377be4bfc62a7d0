#include "sim/resize.hpp"

namespace manafield {

State resized(const State& state, const Torus& world) {
    requireValid(worldParameters(), world);
    const Point factor = world.size() / state.scene.world.size();
    const TileGrid before(state.scene.world);
    const TileGrid after(world);
    State changed = state;
    Scene& scene = changed.scene;
    scene.world = world;
    scene.walls = scene.walls.resampled(before, after);
    scene.terrain = scene.terrain.resampled(before, after);
    requireRoomOnTerrain(scene.terrain, world);
    for (Fill& fill : scene.fills)
        fill = fill.stretched(factor);
    for (AnyGizmo& gizmo : scene.gizmos) {
        gizmo->moveTo(world.wrap(gizmo->position() * factor));
        gizmo->home = world.wrap(gizmo->home * factor);
    }
    return changed;
}

} // namespace manafield
