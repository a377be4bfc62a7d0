#include "render/offscreen.hpp"
#include "render/renderer.hpp"

namespace manafield {

Image OffscreenRenderer::picture(Simulation& simulation, const Overlays& overlays, const View& view,
                                 std::span<const Mote> motes) {
    if (!renderer_)
        renderer_ = std::make_shared<Renderer>(simulation.choice().shaders, Detail::full);
    return renderer_->picture({simulation, overlays}, view, motes);
}

} // namespace manafield
