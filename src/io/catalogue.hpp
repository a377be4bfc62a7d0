// Scenes and saves by name.
#pragma once

#include "platform/file.hpp"
#include "sim/commands.hpp"

#include <filesystem>

namespace manafield {

inline constexpr std::string_view defaultSceneName = "playground";

struct BuiltInScene {
    std::string name;
    /// Made for timing, not for watching.
    bool workload;
    std::string_view text;
};

/// The default scene first, and the workloads last.
std::vector<BuiltInScene> builtInScenes();

/// A built-in name, in any letter case, or the path of a .toml or .mfsave file.
Start openStart(const std::string& name, std::span<const std::string> settings = {});
std::vector<Start> openStarts(std::span<const std::string> names, std::span<const std::string> settings);
/// Of a save, its scene.
Scene openScene(const std::string& name, std::span<const std::string> settings = {});

void writeSave(const std::filesystem::path& path, const Snapshot& snapshot);

} // namespace manafield
