#include "gl/headless.hpp"

#include "gl/device.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>

#include <array>
#include <span>

namespace manafield::gl {

namespace {

template <class Function>
Function extension(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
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
    const std::array<EGLint, 7> version{EGL_CONTEXT_MAJOR_VERSION,
                                        4,
                                        EGL_CONTEXT_MINOR_VERSION,
                                        3,
                                        EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                        EGL_NONE};
    EGLContext handle = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
    if (handle == EGL_NO_CONTEXT)
        return nullptr;
    std::unique_ptr<HeadlessContext> context(new HeadlessContext(display, handle));
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, handle))
        return nullptr;
    loadFunctions(eglGetProcAddress);
    return context;
}

std::unique_ptr<HeadlessContext> HeadlessContext::openHardware() {
    const auto queryDevices = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto queryString = extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    std::array<EGLDeviceEXT, 32> devices{};
    EGLint count = 0;
    if (!queryDevices || !queryString || !queryDevices(devices.size(), devices.data(), &count))
        return nullptr;
    for (EGLDeviceEXT device : std::span(devices).first(static_cast<std::size_t>(count))) {
        const char* extensions = queryString(device, EGL_EXTENSIONS);
        if (extensions &&
            std::string_view(extensions).find("EGL_MESA_device_software") != std::string_view::npos)
            continue;
        // Mesa falls back to software on a device that it has no driver for.
        if (auto context = openOn(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
            context && !Device::current().software)
            return context;
    }
    return nullptr;
}

std::unique_ptr<HeadlessContext> HeadlessContext::open() {
    if (auto context = openHardware())
        return context;
    if (auto context =
            openOn(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr)))
        return context;
    throw Error(fmt::format("EGL offers no OpenGL 4.3 device. {}", missingGlAdvice));
}

// The display stays initialised: EGL gives every caller in the process the same one.
HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

} // namespace manafield::gl
