// Dear ImGui's set-up and input. The calls that differ between its versions are all in gui.cpp.
#pragma once

#include "app/panel_cache.hpp"
#include "app/window.hpp"

#include <imgui.h>

#include <optional>
#include <span>

namespace manafield::app::gui {

class Context {
public:
    explicit Context(const Window& window);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    void beginFrame(std::span<const Event> events);
    /// Draws into the bound framebuffer.
    void endFrame(bool drawing);

    /// False for the frames in which a window that has just appeared or gone has no true outline yet. A click
    /// then would fall through to the world.
    bool laidOut() const { return steadyFrames_ >= 2; }
    static bool takesMouse();
    /// Whether a text field had the keyboard when this frame's keys arrived.
    bool takesKeys() const { return typing_; }

private:
    const Window& window_;
    Point cursor_{0};
    std::array<bool, 3> buttons_{};
    bool typing_ = false;
    ImGuiID clickableWindows_ = 0;
    unsigned steadyFrames_ = 0;
    std::optional<PanelCache> cache_;
};

/// A length designed for an ordinary display, in Dear ImGui's units.
float scaled(float pixels);
ImVec4 colourOf(glm::vec3 colour, float opacity = 1);
ImU32 packed(glm::vec3 colour, float opacity = 1);

inline const glm::vec3 mutedText{0.58f, 0.63f, 0.72f};
inline const glm::vec3 warning{1.0f, 0.55f, 0.5f};

/// Text as it is: never a format string.
void text(std::string_view words, std::optional<glm::vec3> colour = {});
/// At the right end of the line just drawn.
void textAtRight(const std::string& words, glm::vec3 colour);
/// A button that stays lit while its choice holds.
bool toggleButton(const std::string& label, bool lit, ImVec2 size);
/// For the item just drawn.
void tooltip(std::string_view words);
/// In framebuffer pixels, under the panel.
void circleOverWorld(Point centre, double radius, glm::vec3 colour);

} // namespace manafield::app::gui
