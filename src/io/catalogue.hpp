#pragma once

#include "sim/scene.hpp"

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

/// A built-in name, in any letter case, or the path of a .toml file.
Scene openScene(const std::string& name, std::span<const std::string> settings = {});
std::vector<Scene> openScenes(std::span<const std::string> names, std::span<const std::string> settings);

} // namespace manafield
