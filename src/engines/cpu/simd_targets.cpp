#include "engines/cpu/simd_targets.hpp"

#include <hwy/targets.h>

namespace manafield {

std::vector<std::string> simdTargets() {
    std::vector<std::string> names;
    for (const auto target : hwy::SupportedAndGeneratedTargets())
        names.emplace_back(hwy::TargetName(target));
    return names;
}

} // namespace manafield
