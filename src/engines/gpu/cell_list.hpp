#pragma once

#include "engines/gpu/queue.hpp"

namespace manafield::gpu {

class CellList {
public:
    /// A stable counting sort by cell, which drops deleted particles. `from` is left as it was.
    void sort(Queue& queue, const ParticleBuffers& from, ParticleBuffers& to);

    /// The first slot of each cell, and then the count.
    const gl::Buffer& starts() const { return starts_; }

    /// Of the sorted slots, apart from their bodies so that the loops over pairs read less.
    const gl::Buffer& polarities() const { return polarities_; }

private:
    /// Zero between sorts. The shader that reads it last clears it, ten times faster than a driver does.
    gl::Buffer counts_{"cell counts"};
    gl::Buffer starts_{"cell starts"};
    gl::Buffer blocks_{"counts of blocks of cells"};
    /// Until the copy, it holds the order in which each particle arrived in its cell.
    gl::Buffer polarities_{"polarities"};
    gl::Buffer order_{"slots by cell"};
};

/// The passes of a loop over neighbours. Past one, a clump may fill every window.
inline Queue::Passes listedPasses(const Queue& queue, std::size_t items, double candidates) {
    const std::uint32_t passes = queue.constants().passes;
    const double window = shared::candidatesPerPass;
    return {items, passes, passes > 1 ? window : std::min(candidates, window)};
}

} // namespace manafield::gpu
