#pragma once

#include "render/mark_layer.hpp"
#include "render/mote_layer.hpp"
#include "render/particle_layer.hpp"
#include "render/tile_layer.hpp"

namespace manafield {

/// Draws the world, for the window and for pictures alike. It needs a current GL context.
class Renderer {
public:
    Renderer(const gl::ShaderSources& shaders, Detail detail)
        : particles_(shaders, detail), tiles_(shaders), marks_(shaders), motes_(shaders) {}

    /// Into the framebuffer bound for drawing.
    void draw(const RenderSnapshot& snapshot, const View& view, std::span<const Mote> motes);
    /// With the legend.
    Image picture(const RenderSnapshot& snapshot, const View& view, std::span<const Mote> motes = {});

private:
    ParticleLayer particles_;
    TileLayer tiles_;
    MarkLayer marks_;
    MoteLayer motes_;
};

} // namespace manafield
