#pragma once

#include "core/engine.hpp"

namespace manafield::reference {

Point wallPushOn(Place place, const Push& own, const Rules& rules, const WallPushGrid& walls);

/// The particle after a step at this velocity.
Particle movedAmongWalls(Particle particle, Point velocity, const WallPushGrid& walls, const Torus& world,
                         const Rules& rules);

} // namespace manafield::reference
