#pragma once

#include "core/engine.hpp"
#include "engines/cpu/pairs.hpp"

namespace manafield::cpu {

/// Sums all the pairs of each sampled particle with the job's options, and lists that beside the solver's sums.
std::vector<shared::Comparison> compare(const Workers& workers, const PairJob& job, const SumColumns& sums,
                                        const CheckPlan& plan, const ErrorCheck& check);

} // namespace manafield::cpu
