#pragma once

#include "core/walls.hpp"
#include "gl/program.hpp"
#include "gl/vertices.hpp"
#include "view/view.hpp"

namespace manafield {

class WallLayer {
public:
    explicit WallLayer(const gl::ShaderSources& shaders)
        : program_(shaders, {"draw/wall.vert", "draw/wall.frag"}) {}

    void draw(const Walls& walls, const View& view);

private:
    gl::Program program_;
    /// The rectangles of `uploaded_`.
    gl::Buffer corners_{"walls to draw"};
    Walls uploaded_;
    gl::Vertices vertices_{1, false};
};

} // namespace manafield
