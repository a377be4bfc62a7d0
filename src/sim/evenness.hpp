#pragma once

#include "core/torus.hpp"

namespace manafield {

/// The mean distance to the nearest neighbour times 2 sqrt(density): 1 for a random scatter, and 2.15 for a
/// hexagonal lattice. It is exact up to 4,096 particles, a sample beyond, and 0 for fewer than two.
double evennessOf(const Torus& world, std::span<const Particle> particles);

} // namespace manafield
