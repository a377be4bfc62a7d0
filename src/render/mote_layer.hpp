#pragma once

#include "gl/program.hpp"
#include "gl/texture.hpp"
#include "gl/vertices.hpp"
#include "view/effect_player.hpp"
#include "view/view.hpp"

namespace manafield {

class MoteLayer {
public:
    explicit MoteLayer(const gl::ShaderSources& shaders)
        : program_(shaders, {"draw/mote.vert", "draw/mote.frag"}) {}

    void draw(std::span<const Mote> motes, const View& view);

private:
    void bind(const std::shared_ptr<const Image>& picture);

    gl::Program program_;
    gl::Buffer corners_{"motes", GL_STREAM_DRAW};
    gl::Vertices vertices_{3, false};
    std::map<std::shared_ptr<const Image>, gl::Texture> textures_;
};

} // namespace manafield
