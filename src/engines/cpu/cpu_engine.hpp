#pragma once

#include "core/engine.hpp"

namespace manafield {

/// 0 threads means one per core.
std::unique_ptr<Engine> makeCpuEngine(unsigned threads);

/// The SIMD targets that are both compiled in and supported here, the one in use first.
std::vector<std::string> simdTargets();

std::string processorName();

} // namespace manafield
