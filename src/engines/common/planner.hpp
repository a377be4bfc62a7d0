#pragma once

#include "engines/common/constants.hpp"

namespace manafield {

/// A plan still meets the tolerance when the count has moved by this factor.
inline constexpr double countSlack = 1.2;

/// From this strictness on, the plan is all pairs at full precision.
inline constexpr double mostStrictness = 1e5;

/// Everything that a plan depends on. Neither a clock nor the thread count is among it, so runs repeat.
struct Problem {
    Torus world{};
    ForceLaw law{};
    /// Pairs this close are summed one by one, whatever the solver.
    double core = 0;
    double tolerance = 0;
    /// The predicted error has to be this many times smaller still, because the measured one was too large.
    double strictness = 1;
    double count = 0;
    /// The density that the typical particle sees, over the mean density.
    double clumping = 1;
    PolaritySet present = setOf(Polarity::first);
    /// See polarity_terms.hpp for these two.
    std::uint32_t planes = 1;
    bool lopsided = false;
    /// The particles may stand on a lattice.
    bool regular = false;
    /// How many tiles are blocked, rounded up so that a door seldom changes it.
    double wallTiles = 0;
    Solver wanted = Solver::automatic;
    Costs costs{};

    bool operator==(const Problem&) const = default;
};

/// The cheapest plan that meets the tolerance: with the wanted solver if that can, else with any.
Plan planFor(const Problem& problem);

/// From a step's Report::closePairs.
double clumpingOf(std::uint64_t closePairs, std::size_t count, glm::uvec2 grid);
/// For particles that have not been stepped yet.
double clumpingOf(const Torus& world, std::span<const Particle> particles);

} // namespace manafield
