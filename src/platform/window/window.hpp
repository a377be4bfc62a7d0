#pragma once

#include "core/particle.hpp"
#include "platform/gl_context.hpp"

#include <deque>
#include <memory>
#include <string>
#include <vector>

struct GLFWwindow;

namespace manafield {

/// Codes, actions and modifiers are GLFW's.
struct Input {
    enum class Kind : std::uint8_t { key, character, button, scroll, motion, drop };

    Kind kind;
    int code = 0;
    int action = 0;
    int modifiers = 0;
    double scroll = 0;
    /// In framebuffer pixels, when the event happened.
    Point cursor{0};
    /// Of a dropped file.
    std::string path{};
};

/// The GLFW window, its GL context, and a second context in the same share group for the simulation's thread.
class Window final : public SharedContext {
public:
    /// Throws an error that says what to do if there is no display or no GL 4.3.
    /// `device` is as for HeadlessContext::open(). The driver has the last word on it.
    explicit Window(std::string_view device = {}, bool visible = true);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() = default;

    /// A new window and contexts in place of these, after a reset of the GPU. The drawing context is then
    /// current. No other thread may have one of the old ones.
    void reopen();

    GLFWwindow* handle() const { return window_.get(); }
    void useDrawingContext() const;
    /// The simulation's context.
    void acquire() const override;
    /// Whichever context the calling thread has.
    void release() const override;

    /// 0 x 0 while minimised.
    glm::ivec2 framebuffer() const;
    /// Framebuffer pixels per window coordinate, in which GLFW and Dear ImGui give the cursor.
    Point pixelsPerCoordinate() const;
    /// Framebuffer pixels per pixel of a design made for an ordinary display.
    float uiScale() const;
    /// 0 follows the display.
    void setScale(double scale) { chosenScale_ = static_cast<float>(scale); }
    static double refreshRate();
    /// Whether present() waits for the display.
    static bool synchronised();

    /// The events of one frame. The rest wait, so that Dear ImGui sees each press before its release and where
    /// the press happened, however slow the frames are.
    /// All of them wait unless the interface is `ready`.
    std::vector<Input> poll(bool ready);
    bool eventsWaiting() const { return !events_.empty(); }
    /// As of the latest event, in window coordinates.
    Point cursor() const { return cursor_; }
    void present() const;
    void setTitle(const std::string& title);
    void toggleFullScreen();
    bool closing() const;

private:
    struct Library {
        explicit Library(std::string_view device);
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();

        /// The name of the device that was chosen, if one was.
        std::string askedFor;
    };

    using Handle = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

    static void record(GLFWwindow* handle, Input event);
    void open(glm::ivec2 size, bool visible);

    Library library_;
    Handle window_{nullptr, nullptr};
    Handle hidden_{nullptr, nullptr};
    std::deque<Input> events_;
    Point cursor_{0};
    std::string title_;
    glm::ivec4 windowed_{0};
    float chosenScale_ = 0;
};

} // namespace manafield
