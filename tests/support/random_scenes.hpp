#pragma once

#include "sim/scene.hpp"

namespace manafield::test {

/// Any law, range, density, tolerance and world shape, evenly filled or clumped, with a few gizmos.
Scene randomScene(std::uint64_t seed, double mostParticles);

/// What a failing test prints.
std::string describe(const Scene& scene);

/// `usual`, times the MANAFIELD_TRIALS environment variable for a longer search.
std::uint64_t trials(std::uint64_t usual);

} // namespace manafield::test
