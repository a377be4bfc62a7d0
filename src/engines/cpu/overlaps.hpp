#pragma once

#include "engines/cpu/cell_list.hpp"

namespace manafield::cpu {

/// Nudges each of the sorted particles that shares its point with another. `tiles` is 0 with no walls.
void nudgeOverlapping(const Workers& workers, const CellList& cells, std::uint32_t key, glm::uvec2 tiles,
                      Columns& particles);

} // namespace manafield::cpu
