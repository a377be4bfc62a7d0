#pragma once

#include "engines/common/mesh_kernel.hpp"
#include "engines/cpu/cell_list.hpp"

namespace manafield::cpu {

/// Of values that are not negative; 0 if there are none.
float largestOf(const Workers& workers, std::span<const float> values);

/// The smooth part of the push: deposit, convolve, gather.
class Mesh {
public:
    void prepare(const Workers& workers, const KernelRecipe& recipe, bool mixed);
    void deposit(const Workers& workers, const Columns& particles, const CellList& cells);
    void convolve(const Workers& workers, float attraction, bool withSlope);
    void gather(const Workers& workers, const Columns& particles, SumColumns& sums) const;

    /// After deposit(): no particle gathers more slope than this, nor less than its negative.
    float slopeBound(const Workers& workers, float attraction) const;

    /// One plane per polarity. Each has a border of one node all round, so that no loop over particles wraps.
    struct Layout {
        glm::uvec2 mesh{0};
        std::size_t stride = 0;
        /// From the positive plane to the negative one; 0 when there is only one.
        std::size_t toNegative = 0;
    };

private:
    KernelRecipe recipe_;
    AlignedVector<float> kernel_;
    std::optional<Fourier> fourier_;
    Layout layout_;
    AlignedVector<float> density_;
    AlignedVector<glm::vec4> felt_;
};

} // namespace manafield::cpu
