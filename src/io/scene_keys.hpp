// A scene's values by the keys of --set.
#pragma once

#include "sim/scene.hpp"

namespace manafield {

/// A rule's bare name stands for rules.NAME.
std::string fullKey(std::string_view typed);

/// The scene, written as sceneText() does and read again with these KEY=VALUE overrides.
Scene withSettings(const Scene& scene, std::span<const std::string> settings, bool complete);

/// Throws an InputError that names the save if the key, or KEY=VALUE, says only how a run begins.
void requireEffectOnSave(std::string_view key, std::string_view save);

/// Both throw an InputError for a key that holds no number in this scene, or a value that it cannot hold.
double numberAt(const Scene& scene, const std::string& key);
Scene withNumber(const Scene& scene, const std::string& key, double value);

} // namespace manafield
