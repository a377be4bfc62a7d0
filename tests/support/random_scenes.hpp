#pragma once

#include "sim/commands.hpp"

namespace manafield::test {

/// Any law, range, density, tolerance and world shape, evenly filled or clumped, with a few gizmos.
Scene randomScene(std::uint64_t seed, double mostParticles);

/// What a failing test prints.
/// Any but a change of engine. It is valid for the state.
Command randomCommand(const State& state, Dice dice);
std::string describe(const Scene& scene);

/// `usual`, times the MANAFIELD_TRIALS environment variable for a longer search.
std::uint64_t trials(std::uint64_t usual);

} // namespace manafield::test
