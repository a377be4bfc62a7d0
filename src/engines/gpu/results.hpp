// What the device gives back, and whether it can be true. A GPU that fails seldom says so.
#pragma once

#include "core/engine.hpp"

namespace manafield::gpu {

inline constexpr std::size_t rowsOfTotals = sizeof(shared::Totals) / sizeof(shared::Tally);

/// A results buffer, read as rows: the totals, a tally for each reach, the samples of each fate, and the
/// comparisons, several to a row.
struct Results {
    explicit Results(std::span<const shared::Tally> rows);

    shared::Totals totals{};
    std::vector<shared::Tally> tallies;
};

/// The rows that come before the comparisons.
std::size_t rowsFor(const shared::StepConstants& constants);

// All of these throw a gl::Fault for what no working device could give. `living` counts the particles
// beforehand.

/// Holds even for a step that had too few passes.
void requireSorted(const shared::Totals& totals, std::size_t living);
Report reportOf(const Results& results, const shared::StepConstants& constants, std::size_t living,
                PolaritySet possible);
std::vector<shared::Comparison> comparisonsOf(const Results& results, const shared::StepConstants& constants,
                                              std::size_t count);
void requireSense(std::span<const Particle> particles, std::size_t living, std::uint64_t highestId,
                  PolaritySet possible);
void requireSense(const Patches& patches, const PatchGrid& grid, std::size_t living);
void requireSense(std::span<const shared::Sums> sums);

} // namespace manafield::gpu
