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
    const Tile own = grid_.tileOf(gizmo->position());
    for (const Tile offset : gizmo->tiles)
        if (AnyGizmo*& occupant = (*occupants_)[grid_.indexOf(grid_.wrap(own + offset))];
            !occupant || (*occupant)->meal())
            occupant = &gizmo;
}

void Board::move(AnyGizmo& gizmo, Point position, std::vector<Tile> tiles) {
    const Tile own = grid_.tileOf(gizmo->position());
    if (occupants_)
        for (const Tile offset : gizmo->tiles)
            if (gizmoAt(own + offset) == &gizmo)
                occupants_->erase(grid_.indexOf(grid_.wrap(own + offset)));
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
