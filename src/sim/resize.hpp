#pragma once

#include "sim/state.hpp"

namespace manafield {

/// Walls, fills and gizmos keep their positions as shares of the world, as particles do by themselves. Throws
/// an InputError for a world that is not valid, or has too many tiles for walls.
State resized(const State& state, const Torus& world);

} // namespace manafield
