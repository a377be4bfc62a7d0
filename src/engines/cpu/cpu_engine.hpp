#pragma once

#include "core/engine.hpp"

namespace manafield {

/// 0 threads means one per core.
std::unique_ptr<Engine> makeCpuEngine(unsigned threads);

} // namespace manafield
