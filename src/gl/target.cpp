#include "gl/target.hpp"

#include "platform/gl_device.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace manafield::gl {

Target::Target(glm::ivec2 size) : size_(size) {
    glBindTexture(GL_TEXTURE_2D, texture());
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, size.x, size.y);
    GLint before = 0;
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &before);
    bind(GL_READ_FRAMEBUFFER);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture(), 0);
    const GLenum status = glCheckFramebufferStatus(GL_READ_FRAMEBUFFER);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, static_cast<GLuint>(before));
    requireNoReset();
    if (status != GL_FRAMEBUFFER_COMPLETE)
        throw Error(fmt::format("the GPU cannot make a picture of {} x {}", size.x, size.y));
}

void Target::bind(GLenum use) const {
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT);
    glBindFramebuffer(use, framebuffer_.name());
}

std::vector<std::uint8_t> readPixels(glm::ivec2 size) {
    const std::ptrdiff_t row = std::ptrdiff_t{3} * size.x;
    std::vector<std::uint8_t> pixels(static_cast<std::size_t>(row * size.y));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.x, size.y, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    requireNoReset();
    for (int y = 0; y < size.y / 2; ++y)
        std::swap_ranges(pixels.begin() + y * row, pixels.begin() + (y + 1) * row,
                         pixels.end() - (y + 1) * row);
    return pixels;
}

} // namespace manafield::gl
