// What follows from a SightPlan, and how one is chosen. docs/walls.md has the rule that they serve.
#pragma once

#include "engines/common/planner.hpp"

namespace manafield {

/// How far a particle beside walls feels the others, in world units.
double sightReachOf(const ForceLaw& law, double core, const Torus& world);
/// A particle counts as beside walls when one is this near its cell.
double besideWallsWithin(const ForceLaw& law, double core, const Torus& world);
/// The grid on which views are kept: the tiles, if any of them is a wall.
glm::uvec2 viewCellsOf(const ForceLaw& law, const WallMap& map);
/// How many nodes each sees to either side.
glm::uvec2 stencilOf(const Torus& world, glm::uvec2 nodes, double reach);
/// How much a narrow view slows a particle down.
double dragOf(const Rules& rules, const Torus& world);

/// Of the pairs that the plan sums one by one, and of all of them.
std::uint32_t sightOptionsOf(const Torus& world, const Rules& rules, const Plan& plan);
std::uint32_t exactSightOptionsOf(const Torus& world, const Rules& rules, const Plan& plan);

/// Roughly, the share of the world that is beside walls.
double shareBesideWalls(const Problem& problem);
/// The cheapest that meets the tolerance, and its cost in nanoseconds.
std::pair<SightPlan, double> sightPlanFor(const Problem& problem);

} // namespace manafield
