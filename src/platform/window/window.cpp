#include "platform/window/window.hpp"

#include "platform/gl_device.hpp"
#include "platform/gl_headless.hpp"
#include "platform/terminal.hpp"
#include "platform/window/glfw.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glad/gl.h>
#include <thread>
#include <utility>

namespace manafield {

namespace {

std::string lastError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

bool onWayland() {
#if GLFW_VERSION_MAJOR > 3 || GLFW_VERSION_MINOR >= 4
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else // each build has one platform
    return std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
#endif
}

/// GLFW offers no choice of device, but the drivers read these variables when they are loaded.
/// Returns the name of the device.
std::string askDriversFor(std::string_view wanted) {
    const auto context = gl::HeadlessContext::open(wanted);
    const gl::Device device = gl::Device::current();
    const bool nvidia = device.vendor.starts_with("NVIDIA");
    setenv("__GLX_VENDOR_LIBRARY_NAME", nvidia ? "nvidia" : "mesa", 1);
    std::error_code unknown;
    std::string slot = // such as 0000:01:00.0
        std::filesystem::read_symlink("/sys/class/drm" / context->deviceFile().filename() / "device", unknown)
            .filename();
    std::replace_if(
        slot.begin(), slot.end(), [](char sign) { return sign == ':' || sign == '.'; }, '_');
    if (device.software)
        setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    else if (nvidia)
        setenv("__NV_PRIME_RENDER_OFFLOAD", "1", 1);
    else if (!unknown)
        setenv("DRI_PRIME", ("pci-" + slot).c_str(), 1);
    return device.renderer;
}

GLFWwindow* create(glm::ivec2 size, GLFWwindow* sharing, bool visible) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
    for (const int onReset : {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS}) { // not every driver can tell
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, onReset);
        if (GLFWwindow* window = glfwCreateWindow(size.x, size.y, "manafield", nullptr, sharing))
            return window;
    }
    throw gl::Error(fmt::format("the window needs OpenGL 4.3 ({}). {}", lastError(), gl::missingGlAdvice));
}

/// 1600 x 900 at the display's scale, or the largest window of that shape that the screen has room for.
glm::ivec2 openingSize() {
    const glm::ivec2 wanted(1600, 900);
    glm::ivec2 room = wanted;
    float scale = 1;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
    }
    if (onWayland()) // the work area is in pixels, and a window's size is not
        room = glm::vec2(room) / std::exchange(scale, 1);
    const double fit = std::min(1.0 * room.x / wanted.x, 1.0 * room.y / wanted.y);
    const glm::ivec2 size = Point(wanted) * std::clamp(fit, 0.2, std::max(double{scale}, 1.0));
    constexpr int panelHeight = 600; // on a small screen, height matters more than the shape
    return {size.x, std::max(size.y, std::min(room.y, panelHeight))};
}

} // namespace

Window::Library::Library(std::string_view device) : askedFor(device.empty() ? "" : askDriversFor(device)) {
    if (glfwInit() == GLFW_FALSE)
        throw std::runtime_error(
            fmt::format("cannot open a window ({}). Start it from a desktop, or run without a "
                        "display: manafield run playground --out picture.png",
                        lastError()));
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(std::string_view device, bool visible) : library_(device) {
    open(openingSize(), visible);
    if (const std::string given = gl::Device::current().renderer; !device.empty() && given != library_.askedFor)
        printMessage(
            fmt::format("the driver opened the window on {}, and not on {}", given, library_.askedFor));
}

void Window::reopen() {
    const bool full = glfwGetWindowMonitor(handle()) != nullptr;
    glm::ivec4 place = windowed_;
    if (!full) {
        glfwGetWindowPos(handle(), &place.x, &place.y);
        glfwGetWindowSize(handle(), &place.z, &place.w);
    }
    release();
    for (int triesLeft = 20;; std::this_thread::sleep_for(std::chrono::milliseconds(500)))
        try {
            open(glm::max(glm::ivec2(place.z, place.w), 1), true);
            break;
        } catch (const gl::Error&) { // a reset takes a few seconds
            if (--triesLeft == 0)
                throw;
        }
    glfwSetWindowPos(handle(), place.x, place.y);
    title_.clear();
    if (full)
        toggleFullScreen();
}

void Window::open(glm::ivec2 size, bool visible) {
    Handle shown(create(size, nullptr, visible), glfwDestroyWindow);
    hidden_ = Handle(create({1, 1}, shown.get(), false), glfwDestroyWindow);
    window_ = std::move(shown);
    useDrawingContext();
    gl::loadFunctions(glfwGetProcAddress);
    glfwSwapInterval(synchronised() ? 1 : 0);
    glfwGetCursorPos(handle(), &cursor_.x, &cursor_.y);

    using enum Input::Kind;
    glfwSetWindowUserPointer(handle(), this);
    glfwSetKeyCallback(handle(), [](GLFWwindow* from, int code, int, int action, int modifiers) {
        record(from, {key, code, action, modifiers});
    });
    glfwSetCharCallback(handle(), [](GLFWwindow* from, unsigned code) {
        record(from, {character, static_cast<int>(code)});
    });
    glfwSetMouseButtonCallback(handle(), [](GLFWwindow* from, int code, int action, int modifiers) {
        record(from, {button, code, action, modifiers});
    });
    glfwSetScrollCallback(handle(), [](GLFWwindow* from, double, double amount) {
        record(from, {.kind = scroll, .scroll = amount});
    });
    glfwSetCursorPosCallback(handle(), [](GLFWwindow* from, double x, double y) {
        record(from, {.kind = motion, .cursor = {x, y}});
    });
    glfwSetDropCallback(handle(), [](GLFWwindow* from, int count, const char** paths) {
        if (count > 0)
            record(from, {.kind = drop, .path = paths[0]});
    });
    record(handle(), {.kind = motion, .cursor = cursor_});
}

void Window::record(GLFWwindow* handle, Input event) {
    Window& window = *static_cast<Window*>(glfwGetWindowUserPointer(handle));
    if (event.kind == Input::Kind::motion)
        window.cursor_ = event.cursor;
    event.cursor = window.cursor_ * window.pixelsPerCoordinate();
    window.events_.push_back(event);
}

std::vector<Input> Window::poll(bool ready) {
    glfwPollEvents();
    std::vector<Input> events;
    while (ready && !events_.empty()) {
        const Input next = events_.front();
        const bool isKey = next.kind == Input::Kind::key;
        const bool isButton = next.kind == Input::Kind::button;
        const auto pressedIt = [&](const Input& earlier) {
            return earlier.kind == next.kind && earlier.code == next.code;
        };
        if (isKey && std::any_of(events.begin(), events.end(), pressedIt))
            break;
        const auto wasKey = [](const Input& earlier) { return earlier.kind == Input::Kind::key; };
        if (isButton && std::any_of(events.begin(), events.end(), wasKey))
            break; // the key may have opened or closed what the click is aimed at
        events.push_back(next);
        events_.pop_front();
        // What follows a shortcut waits too, since it may be meant for a dialog, or for what an undo brings
        // back.
        const bool shortcut =
            isKey && next.action != GLFW_RELEASE && (next.modifiers != 0 || next.code == GLFW_KEY_ENTER);
        if (isButton || shortcut || next.kind == Input::Kind::scroll || next.kind == Input::Kind::drop)
            break;
    }
    return events;
}

void Window::useDrawingContext() const {
    glfwMakeContextCurrent(window_.get());
}

void Window::acquire() const {
    glfwMakeContextCurrent(hidden_.get());
}

void Window::release() const {
    glFinish(); // so that whoever uses the shared objects next sees them whole
    glfwMakeContextCurrent(nullptr);
}

glm::ivec2 Window::framebuffer() const {
    glm::ivec2 size(0);
    if (glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_FALSE)
        glfwGetFramebufferSize(handle(), &size.x, &size.y);
    return size;
}

Point Window::pixelsPerCoordinate() const {
    glm::ivec2 pixels(0);
    glm::ivec2 coordinates(0);
    glfwGetFramebufferSize(handle(), &pixels.x, &pixels.y);
    glfwGetWindowSize(handle(), &coordinates.x, &coordinates.y);
    return Point(glm::max(pixels, 1)) / Point(glm::max(coordinates, 1));
}

float Window::uiScale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    glm::ivec2 size(0);
    glfwGetFramebufferSize(handle(), &size.x, &size.y);
    const glm::vec2 room = glm::vec2(size) / glm::vec2(640, 440); // the least that the panel can be used in
    const float quarters = std::min({std::round(4 * (chosenScale_ > 0 ? chosenScale_ : scale)),
                                     std::floor(4 * room.x), std::floor(4 * room.y)});
    return std::clamp(quarters / 4, 1.0f, 4.0f);
}

// On Wayland a window that is out of sight would wait for ever.
bool Window::synchronised() {
    return !onWayland();
}

double Window::refreshRate() {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
    return std::max(mode ? mode->refreshRate : 0, 60);
}

void Window::present() const {
    glfwSwapBuffers(handle());
}

void Window::setTitle(const std::string& title) {
    if (std::exchange(title_, title) != title)
        glfwSetWindowTitle(handle(), title.c_str());
}

void Window::toggleFullScreen() {
    if (glfwGetWindowMonitor(handle())) {
        glfwSetWindowMonitor(handle(), nullptr, windowed_.x, windowed_.y, windowed_.z, windowed_.w,
                             GLFW_DONT_CARE);
    } else if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetWindowPos(handle(), &windowed_.x, &windowed_.y);
        glfwGetWindowSize(handle(), &windowed_.z, &windowed_.w);
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, GLFW_DONT_CARE);
    }
}

bool Window::closing() const {
    return glfwWindowShouldClose(handle()) != GLFW_FALSE;
}

} // namespace manafield
