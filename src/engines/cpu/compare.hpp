#pragma once

#include "core/engine.hpp"
#include "engines/cpu/wall_stage.hpp"

namespace manafield::cpu {

/// Sums all the pairs of each sampled particle with the job's options, and lists that beside the solver's sums.
/// Those beside walls are summed by the wall stage, if there is one, with `wallOptions`.
std::vector<shared::Comparison> compare(const Workers& workers, const PairJob& job, const SumColumns& sums,
                                        const CheckPlan& plan, const ErrorCheck& check, const WallStage* walls,
                                        std::uint32_t wallOptions);

} // namespace manafield::cpu
