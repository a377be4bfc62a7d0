#pragma once

#include "io/document.hpp"
#include "sim/scene.hpp"

#include <functional>

namespace manafield {

inline constexpr int sceneFormat = 1;

std::span<const Table> sceneTables();

/// Gives the picture that an image fill names.
using StencilSource = std::function<std::shared_ptr<const Stencil>(const std::string& path)>;

/// Each of `settings` is a KEY=VALUE that overrides the text. A mistake throws an InputError that names the
/// origin, the line and the key. With no source, pictures are files, and their paths start at the origin's
/// folder.
Scene readScene(std::string_view text, const std::string& origin, std::span<const std::string> settings = {},
                const StencilSource& source = {});

} // namespace manafield
