#pragma once

#include "gl/handle.hpp"

#include <memory>
#include <span>
#include <vector>

namespace manafield::gl {

/// Device memory that grows like a vector. Each use issues the barrier that it needs after a shader's writes.
class Buffer {
public:
    /// The label names the buffer in messages and debuggers, and must outlive it. The default usage is for
    /// buffers that shaders write or read heavily; give another to one that is assigned often and read once.
    explicit Buffer(const char* label, GLenum usage = GL_STATIC_COPY) : label_(label), usage_(usage) {}

    GLuint name() const { return handle_.name(); }
    std::size_t bytes() const { return bytes_; }

    /// Keeps the contents, and throws an Error with nothing changed if the device has no room.
    void reserve(std::size_t bytes);
    /// Keeps the contents. New bytes are undefined.
    void resize(std::size_t bytes);
    void clear() { fill(0, bytes_, 0); }
    /// Sets each 32-bit word of these bytes.
    void fill(std::size_t offset, std::size_t bytes, std::uint32_t word);
    void append(const Buffer& source);

    template <class Value>
    void assign(std::span<const Value> values) {
        assignBytes(std::as_bytes(values));
    }

    template <class Value>
    void assign(const std::vector<Value>& values) {
        assign(std::span(values));
    }

    /// After this, read() needs no more of the device's memory until the buffer outgrows what is reserved.
    void reserveForReading() const;
    /// Waits for the device. Throws a Fault if that has been reset.
    template <class Value>
    std::vector<Value> read() const {
        std::vector<Value> values(bytes_ / sizeof(Value));
        readBytes(std::as_writable_bytes(std::span(values)));
        return values;
    }

    void bind(GLenum target, GLuint index) const;

private:
    void assignBytes(std::span<const std::byte> bytes);
    void readBytes(std::span<std::byte> bytes) const;

    const char* label_;
    GLenum usage_;
    Handle handle_;
    std::size_t bytes_ = 0;
    std::size_t capacity_ = 0;
    /// The CPU reaches a working buffer only through copies on the device. A direct read invites a driver to
    /// move it to host memory, and NVIDIA's let a direct write overtake the copy that had just grown the
    /// buffer.
    mutable std::unique_ptr<Buffer> staging_;
};

} // namespace manafield::gl
