#pragma once

#include "sim/scene.hpp"

#include <filesystem>
#include <functional>

namespace manafield {

/// What to write as the `path` of an image or table fill.
using PathOfFill = std::function<std::string(const Fill&)>;

/// `complete` also writes what equals a default, so that the text means the same if a default ever changes.
std::string sceneText(const Scene& scene, const PathOfFill& pathOf, bool complete = false);

/// Pictures and tables are named by their paths from the file's folder; see fileFor(). A file with comments is
/// not lost but kept under another name. Returns a sentence that tells the user so, or else nothing.
std::optional<std::string> writeScene(const std::filesystem::path& path, const Scene& scene);

} // namespace manafield
