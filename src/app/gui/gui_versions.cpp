#include "app/gui/gui_versions.hpp"

#include "core/embedded.hpp"
#include "platform/window/glfw.hpp"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace manafield::app::gui {

namespace {

void addFont(float size) {
    const std::string_view bytes = embeddedFonts().front().bytes;
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    // Latin, Greek and Cyrillic, for the labels on keys and the names of files; and the minus sign.
    static constexpr std::array<ImWchar, 9> letters{0x20, 0x17f, 0x2c6, 0x2dd, 0x370, 0x4ff, 0x2212, 0x2212, 0};
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                               size, &config, letters.data());
}

} // namespace

#if IMGUI_VERSION_NUM >= 19200

void loadFont(float height, float /*pixelsPerCoordinate*/) {
    if (ImGui::GetIO().Fonts->Fonts.empty())
        addFont(height);
    ImGui::GetStyle().FontSizeBase = std::round(height);
}

void overrideInput(ImVec2 cursor, std::span<const bool> buttons, int modifiers) {
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigInputTrickleEventQueue = false; // Window::poll() has spread the events over frames already
    io.AddMousePosEvent(cursor.x, cursor.y);
    for (std::size_t button = 0; button < buttons.size(); ++button)
        io.AddMouseButtonEvent(static_cast<int>(button), buttons[button]);
    io.AddKeyEvent(ImGuiMod_Ctrl, (modifiers & GLFW_MOD_CONTROL) != 0);
    io.AddKeyEvent(ImGuiMod_Shift, (modifiers & GLFW_MOD_SHIFT) != 0);
}

void render(ImDrawData data, std::span<ImDrawList*> lists) {
    data.CmdLists.resize(data.CmdListsCount = static_cast<int>(lists.size()));
    std::copy(lists.begin(), lists.end(), data.CmdLists.begin());
    ImGui_ImplOpenGL3_RenderDrawData(&data);
}

#else

void loadFont(float height, float pixelsPerCoordinate) {
    ImGui_ImplOpenGL3_DestroyDeviceObjects(); // the next frame makes them again, with the new font
    ImGui::GetIO().Fonts->Clear();
    addFont(std::round(height * pixelsPerCoordinate));
    ImGui::GetIO().FontGlobalScale = 1 / pixelsPerCoordinate;
}

void overrideInput(ImVec2 cursor, std::span<const bool> buttons, int /*modifiers*/) {
    ImGui::GetIO().MousePos = cursor;
    std::copy(buttons.begin(), buttons.end(), std::begin(ImGui::GetIO().MouseDown));
}

void render(ImDrawData data, std::span<ImDrawList*> lists) {
    data.CmdLists = lists.data();
    data.CmdListsCount = static_cast<int>(lists.size());
    ImGui_ImplOpenGL3_RenderDrawData(&data);
}

#endif

std::span<ImDrawList*> listsOf(ImDrawData& data) {
    return {data.CmdListsCount > 0 ? &data.CmdLists[0] : nullptr, static_cast<std::size_t>(data.CmdListsCount)};
}

} // namespace manafield::app::gui
