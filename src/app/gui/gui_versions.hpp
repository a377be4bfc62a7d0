// The calls that differ between versions of Dear ImGui: 1.86, and 1.92 and later.
#pragma once

#include <imgui.h>

#include <span>

namespace manafield::app::gui {

/// `height` is in window coordinates. Call between frames.
void loadFont(float height, float pixelsPerCoordinate);
/// Call just before ImGui::NewFrame(), in place of what the back end has polled. The modifiers are GLFW's.
void overrideInput(ImVec2 cursor, std::span<const bool> buttons, int modifiers);
std::span<ImDrawList*> listsOf(ImDrawData& data);
/// Draws these in place of its own.
void render(ImDrawData data, std::span<ImDrawList*> lists);

} // namespace manafield::app::gui
