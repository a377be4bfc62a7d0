#pragma once

#include "core/request.hpp"
#include "core/torus.hpp"
#include "engines/gpu/queue.hpp"

namespace manafield::gpu {

/// Erase, take and look.
class Discs {
public:
    Discs() { reaches_.reserve(longestWave * sizeof(shared::Reach)); }

    /// Returns StepConstants::reachEnds.
    glm::uvec4 upload(const Torus& world, bool amongWalls, const Request& request);
    /// One pass takes at most `window` discs. `wideIds` says whether any id may have passed 32 bits, which
    /// costs a dispatch.
    void run(Queue& queue, const ParticleBuffers& particles, const gl::Buffer& tiles, std::uint32_t window,
             bool wideIds);

private:
    gl::Buffer reaches_{"discs", GL_DYNAMIC_DRAW};
    gl::Buffer offers_{"offers to takers"};
};

/// Groups the takers' indices so that no discs of a group overlap, and of two that do, the earlier is in an
/// earlier group. Taking a group at a time is then the same as taking one by one.
std::vector<std::vector<std::size_t>> wavesOf(const Torus& world, std::span<const Taker> takers);

} // namespace manafield::gpu
