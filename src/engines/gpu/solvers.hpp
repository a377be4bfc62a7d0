#pragma once

#include "core/plan.hpp"
#include "core/rules.hpp"
#include "engines/gpu/cell_list.hpp"

namespace manafield::gpu {

struct SolverJob {
    const Torus& world;
    const Rules& rules;
    const Plan& plan;
    /// Sorted by these cells.
    const gl::Buffer& places;
    const CellList& cells;
    /// Of the pair loop.
    std::uint32_t options;
};

/// The stage that sums the pushes and slopes of sorted particles.
class SolverStage {
public:
    virtual ~SolverStage() = default;
    virtual void sum(Queue& queue, const SolverJob& job, const gl::Buffer& sums) = 0;
};

/// The threads only compute the mesh's kernel.
std::unique_ptr<SolverStage> makeSolverStage(Solver solver, unsigned threads);

} // namespace manafield::gpu
