#pragma once

#include "gl/buffer.hpp"

namespace manafield::gl {

/// Feeds a vertex shader from a buffer of records that are a few vec4s each.
class Vertices {
public:
    Vertices(GLuint attributes, bool perInstance) : attributes_(attributes) {
        glBindVertexArray(array_.name());
        for (GLuint i = 0; i < attributes; ++i) {
            glEnableVertexAttribArray(i);
            glVertexAttribFormat(i, 4, GL_FLOAT, GL_FALSE, i * attributeBytes);
            glVertexAttribBinding(i, 0);
        }
        glVertexBindingDivisor(0, perInstance ? 1 : 0);
    }

    void bind(const Buffer& records) const {
        glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
        glBindVertexArray(array_.name());
        glBindVertexBuffer(0, records.name(), 0, static_cast<GLsizei>(attributes_ * attributeBytes));
    }

private:
    static constexpr GLuint attributeBytes = 16;

    GLuint attributes_;
    Handle array_ = generate<glGenVertexArrays, glDeleteVertexArrays>();
};

} // namespace manafield::gl
