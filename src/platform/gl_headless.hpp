#pragma once

#include "platform/gl_device.hpp"

#include <filesystem>
#include <memory>
#include <vector>

namespace manafield::gl {

/// A GL 4.3 context with no display, through EGL. It is current on its thread for as long as it lives.
class HeadlessContext {
public:
    /// `wanted` is a device's number in devices(), counted from 1, or a part of its name, or "software". One
    /// that fits none throws an InputError. With none wanted it takes the first, and throws an Error if there
    /// is none.
    static std::unique_ptr<HeadlessContext> open(std::string_view wanted = {});
    /// Null if there is no such device. Unlike open(), it never loads a software driver, which takes 100 MB.
    static std::unique_ptr<HeadlessContext> openHardware();
    /// Hardware first. No context may be current.
    static std::vector<Device> devices();

    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

    /// Such as /dev/dri/card1. Empty if EGL does not say.
    const std::filesystem::path& deviceFile() const { return deviceFile_; }

private:
    HeadlessContext(void* display, void* context) : display_(display), context_(context) {}
    static std::unique_ptr<HeadlessContext> openOn(void* display);
    /// Opens one device after another, until one is accepted.
    template <class Accepts>
    static std::unique_ptr<HeadlessContext> find(bool softwareToo, const Accepts& accepts);

    void* display_;
    void* context_;
    std::filesystem::path deviceFile_;
};

} // namespace manafield::gl
