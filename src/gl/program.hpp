#pragma once

#include "gl/buffer.hpp"
#include "gl/shader_sources.hpp"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace manafield::gl {

/// The storage buffers of a dispatch, in the order of their binding points.
using Bindings = std::initializer_list<std::reference_wrapper<const Buffer>>;

class Program {
public:
    /// Each stage follows from its file's extension. The shaders see `options` as OPTIONS.
    Program(const ShaderSources& sources, std::initializer_list<std::string> names, std::uint32_t options = 0);

    void use() const { glUseProgram(handle_.name()); }
    GLuint name() const { return handle_.name(); }

    /// These set the uniform at an explicit location.
    void set(GLint location, glm::uvec4 value) const;
    void set(GLint location, glm::vec4 value) const;

    /// Runs at least this many work groups, after the barrier for the storage buffers that they use.
    void dispatch(std::size_t groups, Bindings bindings) const;

private:
    Handle handle_;
};

/// Counts the buffer accesses that were out of range in checked shaders.
class IndexCheck {
public:
    IndexCheck();
    /// Call before running checked shaders.
    void bind() const;
    /// Waits for the device, and throws an Error if there was such an access.
    void require() const;

private:
    Buffer counter_{"index faults"};
};

constexpr std::size_t groupsFor(std::size_t items, std::size_t itemsPerGroup) {
    return (items + itemsPerGroup - 1) / itemsPerGroup;
}

} // namespace manafield::gl
