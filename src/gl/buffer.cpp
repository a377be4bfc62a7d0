#include "gl/buffer.hpp"

#include "platform/gl_device.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace manafield::gl {

namespace {

/// GL refuses to bind an empty range, and one shorter than a block's first element is undefined.
constexpr std::size_t fewestBoundBytes = 64;
constexpr std::size_t mostStagedBytes = std::size_t{16} << 20U;

GLsizeiptr extent(std::size_t bytes) {
    return static_cast<GLsizeiptr>(bytes);
}

void bindForUpdate(GLuint name) {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_COPY_WRITE_BUFFER, name);
}

void copy(GLuint from, std::size_t fromOffset, GLuint to, std::size_t toOffset, std::size_t bytes) {
    if (bytes == 0)
        return;
    bindForUpdate(to);
    glBindBuffer(GL_COPY_READ_BUFFER, from);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, extent(fromOffset), extent(toOffset),
                        extent(bytes));
}

} // namespace

void Buffer::reserve(std::size_t bytes) {
    if (bytes <= capacity_ && capacity_ > 0)
        return;
    const std::size_t capacity = std::max({bytes, capacity_ + capacity_ / 2, fewestBoundBytes});
    Handle larger = generate<glGenBuffers, glDeleteBuffers>();
    glBindBuffer(GL_COPY_WRITE_BUFFER, larger.name());
    glBufferData(GL_COPY_WRITE_BUFFER, extent(capacity), nullptr, usage_);
    if (glGetError() == GL_OUT_OF_MEMORY)
        throw Error(fmt::format("the GPU has no room for {:.1f} MB of {}. Use fewer particles, or --engine cpu",
                                static_cast<double>(capacity) / 1e6, label_));
    glObjectLabel(GL_BUFFER, larger.name(), -1, label_);
    copy(name(), 0, larger.name(), 0, bytes_);
    handle_ = std::move(larger);
    capacity_ = capacity;
}

void Buffer::resize(std::size_t bytes) {
    reserve(bytes);
    bytes_ = bytes;
}

void Buffer::fill(std::size_t offset, std::size_t bytes, std::uint32_t word) {
    bindForUpdate(name());
    glClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, extent(offset), extent(bytes), GL_RED_INTEGER,
                         GL_UNSIGNED_INT, &word);
}

void Buffer::append(const Buffer& source) {
    const std::size_t end = bytes_;
    resize(end + source.bytes_);
    copy(source.name(), 0, name(), end, source.bytes_);
}

void Buffer::bind(GLenum target, GLuint index) const {
    if (name() == 0)
        throw std::logic_error(fmt::format("the buffer of {} was bound before it was sized", label_));
    glBindBufferRange(target, index, name(), 0, extent(std::max(bytes_, fewestBoundBytes)));
}

void Buffer::assignBytes(std::span<const std::byte> bytes) {
    bytes_ = 0; // so that growing copies nothing
    if (usage_ == GL_STATIC_COPY) {
        Buffer upload("upload", GL_STREAM_DRAW); // a new one, since the last may still be in use
        upload.assignBytes(bytes);
        return append(upload);
    }
    resize(bytes.size());
    bindForUpdate(name());
    if (!bytes.empty())
        glBufferSubData(GL_COPY_WRITE_BUFFER, 0, extent(bytes.size()), bytes.data());
}

void Buffer::reserveForReading() const {
    if (!staging_)
        staging_ = std::make_unique<Buffer>("read-back", GL_STREAM_READ);
    staging_->reserve(std::min(mostStagedBytes, capacity_));
}

void Buffer::readBytes(std::span<std::byte> bytes) const {
    reserveForReading();
    for (std::size_t done = 0; done < bytes.size(); done += mostStagedBytes) {
        const std::size_t size = std::min(mostStagedBytes, bytes.size() - done);
        copy(name(), done, staging_->name(), 0, size);
        // A lost context leaves the memory as it was, and zeros could pass for an answer.
        std::fill_n(bytes.data() + done, std::min(size, fewestBoundBytes), std::byte{0xff});
        glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, extent(size), bytes.data() + done);
    }
    requireNoReset();
}

} // namespace manafield::gl
