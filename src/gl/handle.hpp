#pragma once

#include "platform/gl_error.hpp"

#include <glad/gl.h>

#include <utility>

namespace manafield::gl {

/// Owns one GL object. A context of the object's share group must be current when it is destroyed.
class Handle {
public:
    using Destroy = void (*)(GLuint);

    Handle() = default;
    Handle(GLuint name, Destroy destroy) : name_(name), destroy_(destroy) {}
    Handle(Handle&& other) noexcept { *this = std::move(other); }

    Handle& operator=(Handle&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }

    ~Handle() {
        if (name_ != 0)
            destroy_(name_);
    }

    GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
    Destroy destroy_ = nullptr;
};

/// Such as generate<glGenBuffers, glDeleteBuffers>().
template <auto& Generate, auto& Delete>
Handle generate() {
    GLuint name = 0;
    Generate(1, &name);
    return {name, [](GLuint doomed) { Delete(1, &doomed); }};
}

} // namespace manafield::gl
