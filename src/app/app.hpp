#pragma once

#include "app/studio.hpp"
#include "app/window.hpp"

#include <atomic>
#include <filesystem>

namespace manafield::app {

struct Launch {
    StepHooks hooks;
    EngineChoice engine;
    /// What the user should know of that choice.
    std::optional<std::string> engineNotice;
    /// Watched for changes.
    std::optional<std::filesystem::path> shaderFolder;
    std::optional<std::filesystem::path> effectsFile;
    bool effectsOff = false;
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
    Totals totals;
    Display display;
};

/// Shows the simulation until the window closes. The simulation's context must be current, and is again
/// afterwards: Mesa crashes if one context deletes the programs that another made.
Outcome show(Window& window, Simulation& simulation, const Launch& launch);

} // namespace manafield::app
