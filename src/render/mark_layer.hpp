#pragma once

#include "gl/program.hpp"
#include "gl/vertices.hpp"
#include "view/density_map.hpp"
#include "view/view.hpp"

namespace manafield {

/// Draws flow arrows, and gizmos over them.
class MarkLayer {
public:
    explicit MarkLayer(const gl::ShaderSources& shaders)
        : program_(shaders, {"draw/mark.vert", "draw/mark.frag"}) {}

    void draw(const State& state, const DensityMap& map, const View& view);

private:
    gl::Program program_;
    gl::Buffer quads_{"marks", GL_STREAM_DRAW};
    gl::Vertices vertices_{5, true};
};

} // namespace manafield
