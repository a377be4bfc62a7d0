#include "platform/gl_headless.hpp"

#include "core/errors.hpp"
#include "core/text.hpp"
#include "platform/forks.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <span>

namespace manafield::gl {

namespace {

template <class Function>
Function extension(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

struct Adapter {
    EGLDeviceEXT handle;
    bool software;
    std::string file;
};

std::vector<Adapter> adapters() {
    const auto queryDevices = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto queryString = extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    std::array<EGLDeviceEXT, 32> handles{};
    EGLint count = 0;
    if (!queryDevices || !queryString || !queryDevices(handles.size(), handles.data(), &count))
        return {};
    std::vector<Adapter> all;
    for (EGLDeviceEXT handle : std::span(handles).first(static_cast<std::size_t>(count))) {
        const auto text = [&](EGLint name) {
            const char* answer = queryString(handle, name);
            return std::string(answer ? answer : "");
        };
        all.push_back({handle, text(EGL_EXTENSIONS).find("EGL_MESA_device_software") != std::string::npos,
                       text(EGL_DRM_DEVICE_FILE_EXT)});
    }
    return all;
}

/// A driver's threads and locks stay behind in a parent, and the child would wait for them for ever.
bool inheritedGl() {
    static const unsigned firstUse = forkDepth();
    return forkDepth() != firstUse;
}

} // namespace

std::unique_ptr<HeadlessContext> HeadlessContext::openOn(EGLDisplay display) {
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
        return nullptr;
    const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                       EGL_NONE};
    EGLConfig config = nullptr;
    EGLint configs = 0;
    if (!eglChooseConfig(display, wanted.data(), &config, 1, &configs) || configs == 0)
        return nullptr;
    const auto create = [&](EGLint onReset) {
        const std::array<EGLint, 9> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                               4,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               3,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                               onReset,
                                               EGL_LOSE_CONTEXT_ON_RESET,
                                               EGL_NONE};
        return eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
    };
    EGLContext handle = create(EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY);
    if (handle == EGL_NO_CONTEXT) // a driver that cannot tell of resets refuses
        handle = create(EGL_NONE);
    if (handle == EGL_NO_CONTEXT)
        return nullptr;
    std::unique_ptr<HeadlessContext> context(new HeadlessContext(display, handle));
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, handle))
        return nullptr;
    loadFunctions(eglGetProcAddress);
    return context;
}

template <class Accepts>
std::unique_ptr<HeadlessContext> HeadlessContext::find(bool softwareToo, const Accepts& accepts) {
    if (inheritedGl())
        return nullptr;
    const std::vector<Adapter> all = adapters();
    const auto openAdapter = [](const Adapter& adapter) {
        return openOn(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, adapter.handle, nullptr));
    };
    for (const Adapter& adapter : all) {
        if (adapter.software)
            continue;
        std::unique_ptr<HeadlessContext> context = openAdapter(adapter);
        // Mesa falls back to software on a device that it has no driver for.
        if (context && !Device::current().software && accepts(Device::current())) {
            context->deviceFile_ = adapter.file;
            return context;
        }
    }
    if (!softwareToo)
        return nullptr;
    // Mesa's surfaceless platform prefers hardware, so it is asked only if EGL lists no software device.
    const auto software = std::find_if(all.begin(), all.end(), std::mem_fn(&Adapter::software));
    std::unique_ptr<HeadlessContext> context;
    if (software != all.end())
        context = openAdapter(*software);
    if (!context)
        context = openOn(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr));
    if (context && !accepts(Device::current()))
        context.reset();
    return context;
}

std::unique_ptr<HeadlessContext> HeadlessContext::openHardware() {
    return find(false, [](const Device&) { return true; });
}

std::vector<Device> HeadlessContext::devices() {
    std::vector<Device> all;
    find(true, [&](const Device& device) {
        all.push_back(device);
        return false;
    });
    return all;
}

std::unique_ptr<HeadlessContext> HeadlessContext::open(std::string_view wanted) {
    if (inheritedGl())
        throw Error("GL was used before this process was forked, and cannot be used in it. Use the cpu engine");
    const std::string words = lowerCase(trimmed(wanted));
    const bool byNumber =
        !words.empty() && words.size() <= 2 && words.find_first_not_of("0123456789") == std::string::npos;
    std::vector<std::string> seen;
    auto context = find(true, [&](const Device& device) {
        seen.push_back(fmt::format("{}, {}", seen.size() + 1, device.renderer));
        return byNumber              ? words == std::to_string(seen.size())
               : words == "software" ? device.software
                                     : lowerCase(device.renderer).find(words) != std::string::npos;
    });
    if (context)
        return context;
    if (seen.empty())
        throw Error(fmt::format("EGL offers no OpenGL 4.3 device. {}", missingGlAdvice));
    throw InputError(
        fmt::format("there is no device '{}'. This machine has: {}", wanted, fmt::join(seen, "; ")));
}

// The display stays initialised: EGL gives every caller in the process the same one.
HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

} // namespace manafield::gl
