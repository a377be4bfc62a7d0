#include "platform/gl_device.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <mutex>

namespace manafield::gl {

namespace {

std::string text(GLenum name) {
    const auto* answer = reinterpret_cast<const char*>(glGetString(name));
    return answer ? answer : ""; // a lost context has none
}

std::size_t limit(GLenum name) {
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return static_cast<std::size_t>(value);
}

} // namespace

Device Device::current() {
    Device device{.renderer = text(GL_RENDERER),
                  .vendor = text(GL_VENDOR),
                  .version = text(GL_VERSION),
                  .storageBlockBytes = limit(GL_MAX_SHADER_STORAGE_BLOCK_SIZE),
                  .sharedMemoryBytes = limit(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE),
                  .storageBindings = limit(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS),
                  .longestTextureSide = limit(GL_MAX_TEXTURE_SIZE)};
    for (const char* name : {"llvmpipe", "softpipe", "SwiftShader"})
        device.software = device.software || device.renderer.find(name) != std::string::npos;
    return device;
}

bool wasReset() {
    return GLAD_GL_ARB_robustness != 0 && glGetGraphicsResetStatusARB() != GL_NO_ERROR;
}

void requireNoReset() {
    if (wasReset())
        throw Fault(resetWords);
}

bool builtIn() {
    return true;
}

void loadFunctions(GLADloadfunc loader) {
    static std::mutex mutex;
    static bool loaded = false; // loading again would write pointers that other threads are calling through
    const std::lock_guard lock(mutex);
    if (loaded)
        return;
    if (const int version = gladLoadGL(loader); version < GLAD_MAKE_VERSION(4, 3))
        throw Error(fmt::format("OpenGL 4.3 is needed, and this device has {}.{}. {}",
                                GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version), missingGlAdvice));
    loaded = true;
}

} // namespace manafield::gl
