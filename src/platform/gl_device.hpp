#pragma once

#include "platform/gl_error.hpp"

#include <string>

namespace manafield::gl {

/// What the current context runs on.
struct Device {
    std::string renderer;
    std::string vendor;
    std::string version;
    bool software = false;
    std::size_t storageBlockBytes = 0;
    std::size_t sharedMemoryBytes = 0;
    std::size_t storageBindings = 0;
    std::size_t longestTextureSide = 0;

    static Device current();
};

/// Whether the driver has reset the device under the current context. It may say so only once.
bool wasReset();
/// Throws a Fault if it has.
void requireNoReset();

/// Loads GL's functions, which then serve every context. Throws an Error if the current one is older than 4.3.
void loadFunctions(void (*(*loader)(const char*))());

/// What to tell a user whose machine offers no GL 4.3 context.
inline constexpr std::string_view missingGlAdvice =
    "Update the graphics driver, or install Mesa's software GL (Debian: libgl1-mesa-dri and libegl1). "
    "`manafield run SCENE --engine cpu` needs no GL.";

} // namespace manafield::gl
