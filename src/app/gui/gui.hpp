// Dear ImGui's set-up and input.
#pragma once

#include "app/gui/panel_cache.hpp"
#include "core/colours.hpp"
#include "core/parameter.hpp"
#include "platform/window/window.hpp"

#include <imgui.h>

#include <functional>
#include <optional>
#include <span>

namespace manafield::app::gui {

class Context {
public:
    explicit Context(const Window& window);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    /// Call before and after Window::reopen(). What is open in the interface stays open.
    void leaveWindow();
    void enterWindow();

    void beginFrame(std::span<const Input> events);
    /// Draws into the bound framebuffer.
    void endFrame(bool drawing);

    /// False for the frames in which a window that has just appeared or gone has no true outline yet. A click
    /// then would fall through to the world.
    bool laidOut() const { return steadyFrames_ >= 2; }
    static bool takesMouse();
    /// Whether a text box had the keyboard when this frame's keys arrived.
    bool takesKeys() const { return typing_; }

private:
    void rescale();

    const Window& window_;
    glm::vec2 scales_{0};
    Point cursor_{0};
    std::array<bool, 3> buttons_{};
    int modifiers_ = 0;
    bool typing_ = false;
    bool inWindow_ = false;
    ImGuiID clickableWindows_ = 0;
    unsigned steadyFrames_ = 0;
    std::optional<PanelCache> cache_;
};

inline constexpr ImGuiWindowFlags floating =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize;

/// Whether Esc was pressed in this frame.
bool escaped();

/// A control and where it is, in window coordinates.
struct NamedControl {
    std::string name;
    glm::vec4 corners;
};

/// Names the item just drawn, so that a script can find it. A part from "##" on is left out.
void identify(std::string_view name);
/// Those of this frame that can be seen.
std::span<const NamedControl> namedControls();

/// Empty if it holds no text.
std::string clipboard();
void setClipboard(const std::string& text);
/// Puts the current window over all others.
void raiseWindow();

/// A length designed for an ordinary display, in Dear ImGui's units.
float scaled(float pixels);
ImVec4 colourOf(glm::vec3 colour, float opacity = 1);
ImU32 packed(glm::vec3 colour, float opacity = 1);

} // namespace manafield::app::gui
