#pragma once

#include "io/image.hpp"
#include "view/gizmo_layer.hpp"
#include "view/particle_layer.hpp"

namespace manafield {

/// Draws the world, for the window and for pictures alike. It needs a current GL context.
class Renderer {
public:
    Renderer(const gl::ShaderSources& shaders, Detail detail) : particles_(shaders, detail), gizmos_(shaders) {}

    /// Into the framebuffer bound for drawing.
    void draw(const State& state, const Places& places, const View& view);
    Image picture(const State& state, const Places& places, const View& view);

private:
    ParticleLayer particles_;
    GizmoLayer gizmos_;
};

/// The whole world, as large as fits 1600 x 900 on its longer and shorter side.
View wholeWorld(const Torus& world);

} // namespace manafield
