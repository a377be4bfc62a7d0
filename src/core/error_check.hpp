#pragma once

#include "core/shared.hpp"

#include <functional>
#include <span>

namespace manafield {

/// Asks a step to compare its pushes with sums over all pairs, on a sample of the particles, before it is kept.
struct ErrorCheck {
    /// At most the number of particles. With none, the step is always kept.
    std::uint32_t samples = 0;
    /// Chooses the sample.
    std::uint32_t key = 0;
    /// Whether to keep the step. `closePairs` is as in its Report.
    std::function<bool(std::span<const shared::Comparison>, std::uint64_t closePairs)> accepts{};
};

} // namespace manafield
