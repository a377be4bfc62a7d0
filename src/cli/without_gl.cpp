// Stands in for window.cpp in a build with MANAFIELD_GL off.
#include "cli/commands.hpp"
#include "cli/devices.hpp"
#include "platform/gl_error.hpp"

namespace manafield::cli {

std::shared_ptr<void> openWindowContext() {
    throw gl::Error("this manafield was built without the window");
}

int window(const Options& /*options*/) {
    throw gl::Error("this manafield was built without the window. See manafield --help for its commands");
}

} // namespace manafield::cli
