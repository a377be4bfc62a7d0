#pragma once

#include "core/random.hpp"
#include "core/wall_map.hpp"

namespace manafield {

/// What can be seen from one place: whatever a straight line reaches without cutting a wall.
class Eye {
public:
    /// With no map, it sees everything. It is never asked about places beyond `reach`, in world units. The map
    /// must outlive it.
    Eye(const WallMap* map, Place place, double reach);

    bool unobstructed() const { return occluders_.empty(); }
    bool sees(Place place) const { return unobstructed() || isClear(place); }

    /// The place at this offset if that is open and in sight, and otherwise a random one that is, and is no
    /// further.
    /// From inside a wall, it is the eye's own.
    Place seenPlace(const Torus& world, Point offset, KeyedRandom random) const;

    // For loops that look at many places at once. These are in tiles from the corner of its own.
    std::span<const Occluder> occluders() const { return occluders_; }
    glm::vec2 start() const { return start_; }
    /// From the start to its exact place.
    glm::vec2 shift() const { return shift_; }
    glm::vec2 tilesPerStep() const { return tilesPerStep_; }

private:
    bool isClear(Place place) const;

    const WallMap* map_;
    Place place_;
    bool bounded_ = false;
    glm::vec2 start_{0};
    glm::vec2 shift_{0};
    glm::vec2 tilesPerStep_{0};
    std::vector<Occluder> occluders_;
};

} // namespace manafield
