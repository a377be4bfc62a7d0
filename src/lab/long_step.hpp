#pragma once

#include "sim/state.hpp"

namespace manafield {

/// The longest timestep, from the scene's own up, in which the field still goes the same way.
double longestStepOf(const State& state);

} // namespace manafield
