#pragma once

#include "gl/program.hpp"
#include "gl/vertices.hpp"
#include "sim/state.hpp"
#include "view/view.hpp"

namespace manafield {

class GizmoLayer {
public:
    explicit GizmoLayer(const gl::ShaderSources& shaders)
        : program_(shaders, {"draw/mark.vert", "draw/mark.frag"}) {}

    void draw(const State& state, const View& view);

private:
    gl::Program program_;
    gl::Buffer quads_{"gizmo marks", GL_STREAM_DRAW};
    gl::Vertices vertices_{4, true};
};

} // namespace manafield
