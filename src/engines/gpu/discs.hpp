#pragma once

#include "core/request.hpp"
#include "core/torus.hpp"
#include "engines/gpu/queue.hpp"

namespace manafield::gpu {

/// Erase, take and look.
class Discs {
public:
    /// Returns StepConstants::reachEnds.
    glm::uvec4 upload(const Torus& world, const Request& request);
    void run(Queue& queue, const ParticleBuffers& particles);

private:
    gl::Buffer reaches_{"discs", GL_DYNAMIC_DRAW};
    gl::Buffer offers_{"offers to takers"};
};

Report reportOf(const Results& results, glm::uvec4 reachEnds);

} // namespace manafield::gpu
