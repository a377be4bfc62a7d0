// The loops over pairs. Neighbouring particles sit in the SIMD lanes, and each candidate is broadcast to them.
#pragma once

#include "engines/cpu/cell_list.hpp"

namespace manafield::cpu {

struct PairJob {
    const Columns& particles;
    const CellList& cells;
    const shared::StepConstants& constants;
    std::uint32_t options = 0;
    /// By slot, if any particle is beside walls. sumPairs() may leave out those, and sumSeenPairs() the others.
    const std::uint8_t* beside = nullptr;
};

/// Fixed, because where the blocks begin decides the order of the sums.
inline constexpr std::size_t slotsPerPairTask = 256;

std::size_t simdLanes();

/// With lessSmoothPart among the options, this adds to the sums; otherwise it replaces them.
void sumPairs(const Workers& workers, const PairJob& job, SumColumns& sums);

/// For each particle whose partner is shared::nobody, writes the slot of the nearest that it can meet within
/// reach, if any.
void findPartners(const Workers& workers, const PairJob& job, float reach,
                  std::vector<std::uint32_t>& partners);

} // namespace manafield::cpu
