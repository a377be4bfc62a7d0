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
    if (!std::exchange(changed.breaches, {}).empty()) {
        const Walls whole = state.sceneToKeep().walls.resampled(before, after);
        for (std::size_t index = 0; index < after.total(); ++index)
            if (whole.blocks(index) && !scene.walls.blocks(index))
                changed.breaches.push_back(after.tileAt(index));
    }
    for (Fill& fill : scene.fills)
        fill = fill.stretched(factor);
    for (AnyGizmo& gizmo : scene.gizmos) {
        gizmo->moveTo(world.wrap(gizmo->position() * factor));
        gizmo->home = world.wrap(gizmo->home * factor);
    }
    return changed;
}

} // namespace manafield
