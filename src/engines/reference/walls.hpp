#pragma once

#include "core/engine.hpp"

namespace manafield::reference {

/// The world, with its walls and edges if it has any.
struct Ground {
    Torus world;
    std::shared_ptr<const WallMap> map{};
};

/// How much wall a straight line passes through, in tiles. It is infinite across a diagonal joint, and may stop
/// short past one tile.
double chordOf(const Ground& ground, Place from, Point offset);

/// The particle after a step at this velocity.
Particle movedAmongWalls(Particle particle, Point velocity, const WallMap& map, const Rules& rules);

} // namespace manafield::reference
