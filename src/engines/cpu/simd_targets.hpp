#pragma once

#include <string>
#include <vector>

namespace manafield {

/// The SIMD targets that are both compiled in and supported here, the one in use first.
std::vector<std::string> simdTargets();

} // namespace manafield
