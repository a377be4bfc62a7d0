#pragma once

#include "gl/handle.hpp"

#include <glm/vec2.hpp>

#include <cstdint>

namespace manafield::gl {

/// An RGBA picture for shaders to sample. It is filtered linearly, and repeats.
class Texture {
public:
    Texture() {
        const std::uint32_t black = 0;
        assign({1, 1}, &black);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    }

    void assign(glm::ivec2 size, const void* pixels) {
        bind();
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    }

    /// To unit 0.
    void bind() const { glBindTexture(GL_TEXTURE_2D, handle_.name()); }

private:
    Handle handle_ = generate<glGenTextures, glDeleteTextures>();
};

} // namespace manafield::gl
