#pragma once

#include "core/terrain.hpp"
#include "engines/cpu/columns.hpp"
#include "platform/workers.hpp"

namespace manafield::cpu {

/// Deletes the particles that terrain takes, and returns their count. It also fills in the flows.
Census applyTerrain(const Workers& workers, const shared::StepConstants& constants, const Terrain& terrain,
                    SumColumns& sums, Columns& particles);

} // namespace manafield::cpu
