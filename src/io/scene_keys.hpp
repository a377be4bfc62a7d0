// A scene's values by the keys of --set.
#pragma once

#include "sim/scene.hpp"

namespace manafield {

/// A rule's bare name stands for rules.NAME.
std::string fullKey(std::string_view typed);

/// Both throw an InputError for a key that holds no number in this scene, or a value that it cannot hold.
double numberAt(const Scene& scene, const std::string& key);
Scene withNumber(const Scene& scene, const std::string& key, double value);

} // namespace manafield
