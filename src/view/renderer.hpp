#pragma once

#include "view/mark_layer.hpp"
#include "view/mote_layer.hpp"
#include "view/particle_layer.hpp"
#include "view/wall_layer.hpp"

namespace manafield {

/// Draws the world, for the window and for pictures alike. It needs a current GL context.
class Renderer {
public:
    Renderer(const gl::ShaderSources& shaders, Detail detail)
        : particles_(shaders, detail), walls_(shaders), marks_(shaders), motes_(shaders) {}

    /// Into the framebuffer bound for drawing. The gizmos and walls are those of `state`, which may be ahead of
    /// the sight.
    void draw(const Sight& sight, const State& state, const View& view, std::span<const Mote> motes);
    /// With the legend.
    Image picture(const Sight& sight, const View& view, std::span<const Mote> motes = {});

private:
    ParticleLayer particles_;
    WallLayer walls_;
    MarkLayer marks_;
    MoteLayer motes_;
};

/// Icons and sprites scale with the picture.
View pictureView(const Torus& world, const Camera& camera, glm::ivec2 size);
/// The whole world, as large as fits 1600 x 900 on its longer and shorter side.
View wholeWorld(const Torus& world);

} // namespace manafield
