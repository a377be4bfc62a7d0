#pragma once

#include "app/thread/simulation_worker.hpp"
#include "platform/window/window.hpp"
#include <atomic>

namespace manafield::app {

struct Launch {
    /// What the user should know of the choice of engine.
    std::optional<std::string> engineNotice;
    /// Watched for changes.
    std::optional<std::filesystem::path> shaderFolder;
    std::optional<std::filesystem::path> effectsFile;
    bool effectsOff = false;
    bool paused = false;
    std::optional<std::uint64_t> frames;
    std::optional<std::filesystem::path> inspectionFile;
    /// Closes the window when it becomes true.
    const std::atomic<bool>& interrupted;
};

/// How it went.
struct Visit {
    std::uint64_t frames = 0;
    double seconds = 0;
    /// The part of `seconds` that was not spent waiting for the display.
    double busySeconds = 0;
    RewindTotals rewind;
    Overlays overlays;
    /// The window had to close, because the GPU did not come back from a fault.
    bool gpuGone = false;
};

/// Shows the simulation until the window closes. The simulation's context must be current, and is again
/// afterwards: Mesa crashes if one context deletes the programs that another made.
Visit show(Window& window, Playback& playback, const Launch& launch);

} // namespace manafield::app
