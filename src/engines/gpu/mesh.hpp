#pragma once

#include "engines/common/mesh_kernel.hpp"
#include "engines/gpu/cell_list.hpp"

namespace manafield::gpu {

/// The smooth part of the push, up to the channels that push_listed.comp gathers from.
class Mesh {
public:
    explicit Mesh(unsigned threads) : workers_(threads) {}

    void convolve(Queue& queue, const KernelRecipe& recipe, std::uint32_t options, const gl::Buffer& places,
                  const CellList& cells);
    const gl::Buffer& channels() const { return channels_; }

private:
    void prepare(const KernelRecipe& recipe);

    Workers workers_;
    KernelRecipe recipe_;
    gl::Buffer kernel_{"the mesh's kernel"};
    gl::Buffer twiddles_{"twiddles"};
    gl::Buffer density_{"the mesh's density"};
    gl::Buffer channels_{"the mesh's channels"};
};

} // namespace manafield::gpu
