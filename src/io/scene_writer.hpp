#pragma once

#include "sim/scene.hpp"

#include <filesystem>
#include <functional>

namespace manafield {

/// `complete` also writes what equals a default, so that the text means the same if a default ever changes.
std::string sceneText(const Scene& scene, const std::function<std::string(const Stencil&)>& pathOf,
                      bool complete = false);

/// Pictures are named by their paths from the file's folder. One whose file is gone is written there.
void writeScene(const std::filesystem::path& path, const Scene& scene);

} // namespace manafield
