#pragma once

#include "engines/gpu/solvers.hpp"

namespace manafield::gpu {

/// Sums the pushes on the particles beside walls, in place of the solver's.
class WallStage {
public:
    void sum(Queue& queue, const SolverJob& job, const gl::Buffer& tiles, const gl::Buffer& sums);

private:
    gl::Buffer density_{"density beside walls"};
    gl::Buffer felt_{"pushes on nodes beside walls"};
};

/// How many candidates one pass can take, so that no loop passes the limit of software GL.
std::uint32_t sightWindowOf(const WallMap& walls, double cutoff);

} // namespace manafield::gpu
