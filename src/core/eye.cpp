#include "core/eye.hpp"

namespace manafield {

Eye::Eye(const WallMap* map, Place place, double reach) : place_(place) {
    if (!map || map->walls().empty())
        return;
    const glm::uvec2 tiles = map->grid().tiles;
    const glm::vec2 within = shared::scalar::withinTile(place, tiles);
    bounded_ = !map->world().wraps;
    start_ = glm::clamp(within, shared::eyeMargin, 1 - shared::eyeMargin);
    shift_ = within - start_;
    tilesPerStep_ = glm::vec2(tiles) / shared::stepsPerWorld;
    map->gather(shared::scalar::tileUnder(place, tiles), start_, start_,
                std::min(reach, 1e9) * Point(tiles) / map->world().size() + 0.01, occluders_);
}

bool Eye::isClear(Place place) const {
    using namespace shared::scalar;
    const glm::vec2 offset =
        glm::vec2(stepsApart(place.x, place_.x, bounded_), stepsApart(place.y, place_.y, bounded_)) *
            tilesPerStep_ +
        shift_;
    const Line line = lineFrom(start_.x, start_.y, offset.x, offset.y);
    const float length = lengthOf(line);
    float chord = 0;
    for (const Occluder& occluder : occluders_) {
        if (occluder.distance > length || chord >= shared::grazingChord)
            break;
        chord += length * shareInside(line, occluder.ends, occluder.joint);
    }
    return chord < shared::grazingChord;
}

} // namespace manafield
