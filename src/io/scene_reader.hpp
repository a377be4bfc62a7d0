#pragma once

#include "sim/scene.hpp"

namespace manafield {

inline constexpr int sceneFormat = 1;

/// Each of `settings` is a KEY=VALUE that overrides the text. A mistake throws an InputError that names the
/// origin, the line and the key.
Scene readScene(std::string_view text, const std::string& origin, std::span<const std::string> settings = {});

} // namespace manafield
