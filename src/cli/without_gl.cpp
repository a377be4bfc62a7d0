// Stands in for pictures.cpp and window.cpp in a build with MANAFIELD_GL off.
#include "cli/commands.hpp"
#include "cli/devices.hpp"
#include "cli/pictures.hpp"
#include "gl/error.hpp"

namespace manafield::cli {

std::unique_ptr<Pictures> makePictures(Simulation& /*simulation*/, const FilmShape& /*shape*/) {
    throw gl::Error("this manafield was built without GL, and makes no pictures or films");
}

std::shared_ptr<void> openWindowContext() {
    throw gl::Error("this manafield was built without the window");
}

int window(const Options& /*options*/) {
    throw gl::Error("this manafield was built without the window. See manafield --help for its commands");
}

} // namespace manafield::cli
