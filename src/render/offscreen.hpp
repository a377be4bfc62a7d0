#pragma once

#include "view/effect_player.hpp"
#include "view/render_snapshot.hpp"
#include "view/view_settings.hpp"

namespace manafield {

class Renderer;

/// Makes pictures with no window. It needs the same GL context from the first one until forgetGl().
class OffscreenRenderer {
public:
    Image picture(Simulation& simulation, const Overlays& overlays, const View& view,
                  std::span<const Mote> motes = {});
    void forgetGl() { renderer_.reset(); }

private:
    std::shared_ptr<Renderer> renderer_;
};

} // namespace manafield
