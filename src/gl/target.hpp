#pragma once

#include "gl/handle.hpp"

#include <glm/vec2.hpp>

#include <cstdint>
#include <vector>

namespace manafield::gl {

/// An RGBA texture that can be drawn into.
class Target {
public:
    explicit Target(glm::ivec2 size);

    glm::ivec2 size() const { return size_; }
    GLuint texture() const { return texture_.name(); }
    /// To GL_DRAW_FRAMEBUFFER, GL_READ_FRAMEBUFFER or both, after the barrier for what a shader stored in it.
    void bind(GLenum use) const;

private:
    glm::ivec2 size_;
    Handle texture_ = generate<glGenTextures, glDeleteTextures>();
    Handle framebuffer_ = generate<glGenFramebuffers, glDeleteFramebuffers>();
};

/// Rows of RGB bytes, from the top, out of the framebuffer bound for reading.
std::vector<std::uint8_t> readPixels(glm::ivec2 size);

} // namespace manafield::gl
