#pragma once

#include "app/window.hpp"
#include "sim/simulation.hpp"

#include <atomic>
#include <filesystem>

namespace manafield::app {

struct Launch {
    std::string sceneName;
    EngineChoice engine;
    /// Watched for changes.
    std::optional<std::filesystem::path> shaderFolder;
    bool paused = false;
    std::optional<std::uint64_t> frames;
    /// Closes the window when it becomes true.
    const std::atomic<bool>& interrupted;
};

struct Outcome {
    std::uint64_t frames = 0;
    double seconds = 0;
    /// The part of `seconds` that was not spent waiting for the display.
    double busySeconds = 0;
    double meanStepSeconds = 0;
    /// The last that compiled.
    gl::ShaderSources shaders{};
};

/// Shows the simulation until the window closes. The simulation's context must be current, and is again
/// afterwards: Mesa crashes if one context deletes the programs that another made.
Outcome show(Window& window, Simulation& simulation, const Launch& launch);

} // namespace manafield::app
