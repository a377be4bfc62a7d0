#include "engines/common/sight_plan.hpp"

#include <numbers>

namespace manafield {

namespace {

/// In chunks. It bounds the loops of one invocation on a GPU.
constexpr double largestStencil = 3000;
constexpr double mostNodeBytes = 256e6;

double reachAt(double folds, const ForceLaw& law, double core, const Torus& world) {
    return std::min(std::max(law.reach(folds), 1.002 * core), 1.01 * world.diameter());
}

std::uint32_t optionsBesideWalls(const Torus& world, const Rules& rules, Plan plan) {
    plan.faded = world.wraps && plan.cutoff > 0.45 * world.shorterSide();
    return pairOptionsOf(rules, plan);
}

/// The shortest cutoff at which nodes this far apart keep the error. It is a fit to measured errors.
double cutoffFor(double spacing, const Problem& problem) {
    const double tolerance = 0.75 * wallAllowance * problem.tolerance / problem.strictness;
    double cutoff = 1.8 * spacing;
    const auto errorAt = [&] {
        const double exponent = problem.law.exponentsAt(cutoff).force;
        const double decay =
            exponent > 0 ? cutoff / exponent : problem.law.range; // the length over which the force falls
        return 0.058 * spacing / cutoff * std::sqrt(spacing / decay) *
               std::min(2.2 * problem.law.exactAt(cutoff).force, 1.0);
    };
    while (errorAt() > tolerance && cutoff < problem.world.diameter())
        cutoff *= 1.05;
    return std::max(cutoff, 1.002 * problem.core);
}

/// The same as shareBesideWalls(), without the edges.
double shareBesideTiles(const Problem& problem) {
    const Torus& world = problem.world;
    const double zone = besideWallsWithin(problem.law, problem.core, world);
    return std::min(problem.wallTiles * world.tile * (2 * zone + world.tile) / world.area(), 1.0);
}

} // namespace

double sightReachOf(const ForceLaw& law, double core, const Torus& world) {
    return reachAt(6, law, core, world);
}

double besideWallsWithin(const ForceLaw& law, double core, const Torus& world) {
    return reachAt(9, law, core, world);
}

glm::uvec2 viewCellsOf(const ForceLaw& law, const WallMap& map) {
    if (!map.walls().empty())
        return map.grid().tiles;
    return glm::clamp(glm::ceil(map.world().size() / law.range), 8.0, law.shortRanged() ? 2048.0 : 128.0);
}

glm::uvec2 stencilOf(const Torus& world, glm::uvec2 nodes, double reach) {
    return glm::min(glm::uvec2(reach * Point(nodes) / world.size()), (nodes - 1U) / (world.wraps ? 2U : 1U));
}

double dragOf(const Rules& rules, const Torus& world) {
    const double tiles = ForceLaw::of(rules).reach(6) / 6 / world.tile;
    return 3 * std::clamp(tiles - 1.5, 0.0, 3.5);
}

std::uint32_t sightOptionsOf(const Torus& world, const Rules& rules, const Plan& plan) {
    return optionsBesideWalls(world, rules,
                              {.solver = plan.sight.nodes.x > 0 ? Solver::mesh : Solver::cells,
                               .cutoff = plan.sight.cutoff,
                               .present = plan.present,
                               .precise = rules.tolerance < 0.001 || plan.precise});
}

std::uint32_t exactSightOptionsOf(const Torus& world, const Rules& rules, const Plan& plan) {
    return optionsBesideWalls(world, rules,
                              {.solver = Solver::cells,
                               .cutoff = sightReachOf(ForceLaw::of(rules), rules.core, world),
                               .present = plan.present});
}

double shareBesideWalls(const Problem& problem) {
    const Torus& world = problem.world;
    const double rim = 2 * (world.width + world.height) * besideWallsWithin(problem.law, problem.core, world);
    return std::min(shareBesideTiles(problem) + (world.wraps ? 0 : rim / world.area()), 1.0);
}

std::pair<SightPlan, double> sightPlanFor(const Problem& problem) {
    const Torus& world = problem.world;
    if (world.wraps && problem.wallTiles == 0)
        return {};
    const Costs& costs = problem.costs;
    const double reach = sightReachOf(problem.law, problem.core, world);
    const double share = shareBesideWalls(problem);
    const double beside = std::max(problem.count * share, costs.width);
    const double density = problem.count * problem.clumping / world.area();
    const auto byPairs = [&](double cutoff, glm::uvec2 nodes) {
        const double radius =
            cutoff + (costs.lanes > 1 ? 1.5 : 0.5) / std::sqrt(density + 1e-30); // with its block or cell
        const double candidates = std::min(density * std::numbers::pi * radius * radius, problem.count);
        return std::pair(SightPlan{cutoff, nodes, candidates},
                         beside * (1.5 * candidates * costs.listedPair + costs.meshParticle));
    };

    std::pair best = byPairs(reach, {0, 0});
    const bool smoothed = problem.wanted == Solver::automatic || problem.wanted == Solver::mesh;
    if (!smoothed || problem.law.kind().jagged || problem.strictness >= mostStrictness)
        return best;
    for (int level = 1; level <= 32; ++level) {
        const Point count =
            problem.wallTiles > 0
                ? Point(TileGrid(world).count() * level)
                : glm::ceil(world.size() / std::min(reach, world.shorterSide()) * (4 * std::pow(1.15, level)));
        const double total = count.x * count.y;
        if (total * problem.planes > static_cast<double>(costs.mostMeshNodes) / 2)
            break;
        const Point spacing = world.size() / count;
        const Point stencil = 2.0 * Point(stencilOf(world, count, reach)) + 1.0;
        const double chunks = std::ceil(stencil.x / shared::nodesPerChunk) * stencil.y;
        const double cutoff = cutoffFor(std::max(spacing.x, spacing.y), problem);
        if (chunks > largestStencil || shareBesideTiles(problem) * total * chunks * 5 > mostNodeBytes)
            break;
        // Past half the reach, nodes save too little to be worth their error.
        if (std::min(count.x, count.y) < 4 || cutoff > 0.5 * reach)
            continue;
        auto [plan, cost] = byPairs(cutoff, count);
        const double summed = std::max(std::min(share * total / problem.clumping, 4 * beside), costs.width);
        cost += problem.planes * (summed * chunks * 5 * costs.listedPair + total * costs.cell) +
                problem.count * costs.meshParticle;
        if (cost < best.second)
            best = {plan, cost};
    }
    return best;
}

} // namespace manafield
