// Stands in for this folder in a build with MANAFIELD_GL off.
#include "platform/gl_error.hpp"
#include "render/offscreen.hpp"

namespace manafield {

Image OffscreenRenderer::picture(Simulation&, const Overlays&, const View&, std::span<const Mote>) {
    throw gl::Error("this manafield was built without GL, and makes no pictures or films");
}

} // namespace manafield
