#pragma once

#include "engines/common/constants.hpp"
#include "engines/common/fourier.hpp"

namespace manafield {

/// What the mesh's kernel depends on. Strength and couplings are applied later, so changing them is free.
struct KernelRecipe {
    Torus world{};
    ForceLaw law{};
    glm::uvec2 mesh{0};
    double cutoff = 0;

    static KernelRecipe of(const Torus& world, const Rules& rules, const Plan& plan) {
        return {world.endless(), ForceLaw::of(rules), plan.mesh, plan.cutoff};
    }
    bool operator==(const KernelRecipe&) const = default;
};

/// The KernelSpectra of the smooth part, with the blur of depositing and gathering divided out.
AlignedVector<float> meshKernel(const KernelRecipe& recipe, const Workers& workers);

} // namespace manafield
