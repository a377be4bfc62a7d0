// Remembers how each device and driver did in the self-test.
#pragma once

#include "core/engine.hpp"
#include "platform/gl_device.hpp"

namespace manafield {

struct Trust {
    bool passed = false;
    /// "passed", or such as "failed: it never came back".
    std::string words;
};

/// Empty if the device has not been tested with this driver and these shaders.
std::optional<Trust> rememberedTrust(const gl::Device& device);
/// Tests the current context's device now, and remembers the outcome.
Trust renewTrust();

/// What `auto` takes on the current context's device, and why not the gpu engine if that is hardware. It runs
/// the self-test the first time, which may cost the context.
std::pair<EngineKind, std::optional<std::string>> automaticEngine();

} // namespace manafield
