#pragma once

#include <memory>

namespace manafield::gl {

/// A GL 4.3 context with no display, through EGL. It is current on its thread for as long as it lives.
class HeadlessContext {
public:
    /// Prefers hardware. Throws an Error if there is no device at all.
    static std::unique_ptr<HeadlessContext> open();
    /// Null if there is no such device. Unlike open(), it never loads a software driver, which takes 100 MB.
    static std::unique_ptr<HeadlessContext> openHardware();

    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    HeadlessContext(void* display, void* context) : display_(display), context_(context) {}
    static std::unique_ptr<HeadlessContext> openOn(void* display);

    void* display_;
    void* context_;
};

} // namespace manafield::gl
