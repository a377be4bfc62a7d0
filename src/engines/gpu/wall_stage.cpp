#include "engines/gpu/wall_stage.hpp"

namespace manafield::gpu {

namespace {

/// What a pair's line of sight adds to it, in pairs.
constexpr double pairsPerSight = 8;

} // namespace

void WallStage::sum(Queue& queue, const SolverJob& job, const gl::Buffer& tiles, const gl::Buffer& sums) {
    const shared::StepConstants& constants = queue.constants();
    const shared::SightTerms& sight = constants.sight;
    const std::size_t nodes = std::size_t{sight.nodes.x} * sight.nodes.y * constants.planes;
    density_.resize(nodes * sizeof(float));
    felt_.resize(nodes * sizeof(glm::vec4));
    if (nodes > 0) {
        queue.runInPasses(
            {"wall_deposit"}, listedPasses(queue, nodes, 1),
            {job.places, job.cells.starts(), density_, queue.results(), job.cells.polarities(), tiles});
        queue.runInPasses({"wall_nodes", queue.wallOptions()},
                          {nodes, 1, 4.0 * sight.stencil.x * sight.stencil.y}, {density_, felt_, tiles});
    }
    const auto passes = static_cast<std::uint32_t>(
        gl::groupsFor(std::min(constants.passes * shared::candidatesPerPass, constants.count), sight.window));
    const double candidates =
        constants.passes > 1 ? sight.window : std::min(job.plan.sight.candidates, 1.0 * sight.window);
    queue.runInPasses(
        {"wall_push", job.options | queue.wallOptions()}, {constants.count, passes, pairsPerSight * candidates},
        {job.places, job.cells.starts(), felt_, sums, queue.results(), job.cells.polarities(), tiles}, passes);
    queue.endStage(Stage::walls);
}

std::uint32_t sightWindowOf(const WallMap& walls, double cutoff) {
    constexpr double mostTurns = 48'000;
    const Point side = TileGrid(walls.world()).size();
    const double blocks =
        4 + 2 * std::min(cutoff, walls.world().diameter()) / std::min(side.x, side.y) / shared::tilesPerBlock;
    const double turns = walls.walls().empty() ? 1 : blocks * static_cast<double>(walls.mostOccluders() + 4);
    return static_cast<std::uint32_t>(std::clamp(mostTurns / turns, 1.0, double{shared::candidatesPerPass}));
}

} // namespace manafield::gpu
