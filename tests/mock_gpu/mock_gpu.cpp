// Preloaded into a program, this makes software GL pass for a GPU that can fail. It calls itself what MOCK_GPU
// says. While the current folder holds one of these files, it is as the file is named:
//   gpu-lost      reset: it reads nothing back, and says so when it is asked
//   gpu-garbage   every read-back is noise
//   gpu-hung      a read-back never returns
//   gpu-gone      no window can be made
// A new context, made once a fault has struck, removes the file.
#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <span>
#include <string_view>

namespace {

using Address = void (*)();
using Loader = Address (*)(const char*);

std::atomic<bool> struck = false;

bool strikes(const char* file) {
    const bool present = access(file, F_OK) == 0;
    struck = struck || present;
    return present;
}

void mend() {
    if (struck.exchange(false))
        for (const char* file : {"gpu-lost", "gpu-garbage"})
            std::remove(file);
}

template <class Function>
Function original(const char* library, const char* name) {
    return reinterpret_cast<Function>(dlsym(dlopen(library, RTLD_LAZY), name));
}

/// libglvnd's entry points serve EGL and GLX alike.
template <class Function>
Function driver(const char* name) {
    return reinterpret_cast<Function>(original<Loader>("libEGL.so.1", "eglGetProcAddress")(name));
}

const char* getString(unsigned name) {
    constexpr unsigned renderer = 0x1F01;
    const char* chosen = std::getenv("MOCK_GPU");
    return name == renderer && chosen ? chosen : driver<decltype(&getString)>("glGetString")(name);
}

const char* queryDeviceString(void* /*device*/, int /*name*/) {
    return "";
}

unsigned resetStatus() {
    constexpr unsigned guilty = 0x8253;
    return strikes("gpu-lost") ? guilty : 0;
}

void readBack(unsigned target, std::ptrdiff_t offset, std::ptrdiff_t size, char* bytes) {
    while (strikes("gpu-hung"))
        pause();
    if (strikes("gpu-garbage")) {
        std::minstd_rand noise;
        for (char& byte : std::span(bytes, static_cast<std::size_t>(size)))
            byte = static_cast<char>(noise());
    } else if (!strikes("gpu-lost")) {
        driver<decltype(&readBack)>("glGetBufferSubData")(target, offset, size, bytes);
    }
}

Address load(std::string_view name) {
    if (name == "glGetString")
        return reinterpret_cast<Address>(getString);
    if (name == "eglQueryDeviceStringEXT")
        return reinterpret_cast<Address>(queryDeviceString);
    if (name == "glGetGraphicsResetStatusARB")
        return reinterpret_cast<Address>(resetStatus);
    return name == "glGetBufferSubData" ? reinterpret_cast<Address>(readBack) : driver<Address>(name.data());
}

} // namespace

#pragma GCC visibility push(default)
extern "C" {

Address eglGetProcAddress(const char* name) {
    return load(name);
}

Address glfwGetProcAddress(const char* name) {
    return load(name);
}

void* eglCreateContext(void* display, void* config, void* shared, const int* attributes) {
    mend();
    return original<decltype(&eglCreateContext)>("libEGL.so.1", __func__)(display, config, shared, attributes);
}

void* glfwCreateWindow(int width, int height, const char* title, void* monitor, void* shared) {
    if (access("gpu-gone", F_OK) == 0)
        return nullptr;
    mend();
    return original<decltype(&glfwCreateWindow)>("libglfw.so.3", __func__)(width, height, title, monitor,
                                                                           shared);
}
}
#pragma GCC visibility pop
