// The loop over the pairs of particles beside walls.
#pragma once

#include "core/wall_map.hpp"
#include "engines/cpu/pairs.hpp"

namespace manafield::cpu {

/// For each slot that is beside walls, sums what it sees within the plan's cutoff: push x, push y, slope and
/// load. It may write other slots too.
void sumSeenPairs(const Workers& workers, const PairJob& job, const WallMap& walls, std::span<glm::vec4> sums);

/// The same for one slot and the whole law, and the sum of the squares of its pairs' pushes.
std::pair<glm::vec4, float> exactSeenSums(const PairJob& job, const WallMap& walls, std::size_t slot);

} // namespace manafield::cpu
