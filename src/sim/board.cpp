#include "sim/board.hpp"

namespace manafield {

AnyGizmo* Board::gizmoAt(Tile tile) {
    if (!occupants_) {
        occupants_.emplace();
        for (AnyGizmo& gizmo : state_.scene.gizmos)
            if (gizmo->activeAt(state_.time, state_.scene.rules.timestep))
                enter(gizmo);
    }
    const auto found = occupants_->find(grid_.indexOf(grid_.wrap(tile)));
    return found == occupants_->end() ? nullptr : found->second;
}

void Board::enter(AnyGizmo& gizmo) {
    for (const Tile tile : gizmo->tilesIn(grid_))
        if (AnyGizmo*& occupant = (*occupants_)[grid_.indexOf(tile)]; !occupant || (*occupant)->meal())
            occupant = &gizmo;
}

void Board::move(AnyGizmo& gizmo, Point position, std::vector<Tile> tiles) {
    if (occupants_)
        for (const Tile tile : gizmo->tilesIn(grid_))
            if (gizmoAt(tile) == &gizmo)
                occupants_->erase(grid_.indexOf(tile));
    gizmo->moveTo(position);
    gizmo->tiles = std::move(tiles);
    if (occupants_)
        enter(gizmo);
}

void Board::breach(Tile wall) {
    for (const Tile opened : state_.scene.walls.set(grid_, {&wall, 1}, false))
        state_.breaches.push_back(opened);
}

} // namespace manafield
