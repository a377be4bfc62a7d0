#pragma once

#include "engines/common/mesh_kernel.hpp"
#include "engines/cpu/cell_list.hpp"

namespace manafield::cpu {

/// Of values that are not negative; 0 if there are none.
float largestOf(const Workers& workers, std::span<const float> values);

/// The smooth part of the push: deposit, convolve, gather.
class Mesh {
public:
    void prepare(const Workers& workers, const KernelRecipe& recipe, const shared::StepConstants& constants,
                 PolaritySet present);
    void deposit(const Workers& workers, const Columns& particles, const CellList& cells);
    void convolve(const Workers& workers, bool withSlope);
    void gather(const Workers& workers, const Columns& particles, SumColumns& sums) const;

    /// After deposit(): no particle gathers more slope than this, nor less than its negative.
    float slopeBound(const Workers& workers) const;

    /// Each plane has a border of one node all round, so that no loop over particles wraps.
    struct Layout {
        glm::uvec2 mesh{0};
        std::size_t stride = 0;
        std::size_t planeStride = 0;
        std::uint32_t planes = 1;
        /// Where the plane of each polarity begins.
        std::array<std::size_t, shared::mostPolarities> planeStarts{};
    };

private:
    KernelRecipe recipe_;
    AlignedVector<float> kernel_;
    std::optional<Fourier> fourier_;
    Layout layout_;
    /// See Convolution.
    std::vector<float> couplings_;
    AlignedVector<float> density_;
    AlignedVector<glm::vec4> felt_;
};

} // namespace manafield::cpu
