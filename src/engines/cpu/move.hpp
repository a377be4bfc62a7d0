#pragma once

#include "core/wall_map.hpp"
#include "engines/cpu/columns.hpp"
#include "platform/workers.hpp"

#include <span>

namespace manafield::cpu {

void moveAll(const Workers& workers, const shared::StepConstants& constants,
             std::span<const shared::ForceFieldTerms> fields, const WallMap* walls, SumColumns& sums,
             Columns& particles);

} // namespace manafield::cpu
