#pragma once

#include "sim/commands.hpp"

namespace manafield::test {

/// Any law, range, density, tolerance and world shape, evenly filled or clumped, with a few gizmos.
Scene randomScene(std::uint64_t seed, double mostParticles);

/// The same with 1 to 16 polarities, any pushes, meetings and lifetimes, and often a core or the tent law.
Scene withRandomTable(Scene scene);

Scene withRandomTerrain(Scene scene);

enum class Pattern : std::uint8_t { scatter, lines, rings, dots, lattice, clumps };
inline constexpr std::array<std::string_view, 6> patternNames{"scatter", "lines",   "rings",
                                                              "dots",    "lattice", "clumps"};

/// A field on which the errors of pairs add up instead of cancelling, and how long to run it first.
struct HardCase {
    Pattern pattern{};
    Scene scene;
    int steps = 0;
};

HardCase hardCase(std::uint64_t seed, double mostParticles);

/// Any but a change of engine. It is valid for the state.
Command randomCommand(const State& state, KeyedRandom random);
/// One that changes the table of polarities.
Command randomRulesetCommand(const State& state, KeyedRandom random);
/// What a failing test prints.
std::string describe(const Scene& scene);

/// `usual`, times the MANAFIELD_TRIALS environment variable for a longer search.
std::uint64_t trials(std::uint64_t usual);

/// Each tile is blocked with this chance.
Walls randomWalls(const TileGrid& grid, std::uint64_t seed, double share);

} // namespace manafield::test
