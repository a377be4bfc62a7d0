#pragma once

#include "core/walls.hpp"
#include "core/workers.hpp"
#include "engines/cpu/columns.hpp"

#include <span>

namespace manafield::cpu {

void moveAll(const Workers& workers, const shared::StepConstants& constants,
             std::span<const shared::FieldTerms> fields, const WallField* walls, SumColumns& sums,
             Columns& particles);

} // namespace manafield::cpu
