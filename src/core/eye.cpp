#include "core/eye.hpp"

#include <glm/geometric.hpp>

namespace manafield {

Eye::Eye(const WallMap* map, Place place, double reach) : map_(map), place_(place) {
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

Place Eye::seenPlace(const Torus& world, Point offset, KeyedRandom random) const {
    double reach = glm::length(offset);
    for (std::uint64_t tries = 1; tries <= 200; ++tries) {
        const Point point = world.pointOf(place_) + offset;
        if (const Place place = world.placeOf(point);
            world.holds(point) && !(map_ && map_->blocks(place)) && sees(place))
            return place;
        reach *= tries % 4 == 0 ? 0.7 : 1; // so that it soon finds a room that is far smaller
        offset = random.keyed(tries << 8U).inRing(0, reach);
    }
    return place_;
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
