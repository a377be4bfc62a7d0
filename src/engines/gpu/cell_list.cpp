#include "engines/gpu/cell_list.hpp"

namespace manafield::gpu {

void CellList::sort(Queue& queue, const ParticleBuffers& from, ParticleBuffers& to) {
    const shared::StepConstants& constants = queue.constants();
    constexpr std::size_t cellsPerBlock = std::size_t{shared::groupSize} * shared::cellsPerRun;
    const std::size_t cells = std::size_t{constants.grid.cells.x} * constants.grid.cells.y;
    const std::size_t blocks = gl::groupsFor(cells + 1, cellsPerBlock);
    starts_.resize(blocks * cellsPerBlock * sizeof(std::uint32_t));
    blocks_.resize(blocks * sizeof(std::uint32_t));
    polarities_.resize(constants.slots * sizeof(std::uint32_t));
    order_.resize((constants.passes > 1 ? 2 : 1) * std::size_t{constants.count} * sizeof(std::uint32_t));
    to.resize(constants.count);

    const std::size_t groups = gl::groupsFor(constants.slots, shared::groupSize);
    if (counts_.bytes() != starts_.bytes()) {
        counts_.resize(starts_.bytes());
        counts_.clear();
    }
    queue.run({"sort_count"}, groups, {from.places, counts_, polarities_});
    queue.run({"sort_blocks"}, blocks, {counts_, blocks_, queue.results()});
    queue.run({"sort_starts"}, blocks, {counts_, blocks_, starts_});
    queue.run({"sort_scatter"}, groups, {from.places, starts_, polarities_, order_});
    queue.runInPasses(
        {"sort_copy"}, listedPasses(queue, constants.count, 1),
        {from.places, from.bodies, starts_, order_, polarities_, to.places, to.bodies, queue.results()});
    queue.endStage(Stage::sort);
}

} // namespace manafield::gpu
