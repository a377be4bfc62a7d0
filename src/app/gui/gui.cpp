#include "app/gui/gui.hpp"

#include "app/gui/gui_versions.hpp"
#include "app/input/keys.hpp"
#include "platform/gl_device.hpp"
#include "platform/window/glfw.hpp"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

namespace manafield::app::gui {

namespace {

constexpr float fontPixels = 16;

/// Of the frame that is being drawn. Like Dear ImGui's own state, there is one in a process.
struct {
    bool escaped = false;
    std::vector<NamedControl> controls;
} thisFrame;

void applyTheme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle() = {};
    style.WindowPadding = {12, 10};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 4};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 8;
    style.ScaleAllSizes(scale);

    const glm::vec3 panel = colours::panel;
    const glm::vec3 raised(0.14f, 0.165f, 0.23f);
    const glm::vec3 accent(0.5f, 0.6f, 0.82f);
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImVec4 colour) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = colour;
    };
    paint({ImGuiCol_Text}, colourOf(colours::text));
    paint({ImGuiCol_TextDisabled}, colourOf(colours::mutedText));
    paint({ImGuiCol_WindowBg}, colourOf(panel, 0.96f));
    paint({ImGuiCol_PopupBg}, colourOf(panel * 1.3f));
    paint({ImGuiCol_ScrollbarBg, ImGuiCol_MenuBarBg}, colourOf(raised, 0.45f));
    paint({ImGuiCol_ModalWindowDimBg}, colourOf(colours::background, 0.55f));
    paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border}, colourOf(raised));
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab},
          colourOf(raised * 1.45f));
    paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive},
          colourOf(raised * 1.9f));
    paint({ImGuiCol_PlotHistogram}, colourOf(accent, 0.5f));
    paint({ImGuiCol_SliderGrab}, colourOf(accent, 0.8f));
    paint({ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark}, colourOf(accent * 1.2f));
}

/// Unlike WantTextInput, this is not a frame late.
bool editingText() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
}

} // namespace

Context::Context(const Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    enterWindow();
}

Context::~Context() {
    leaveWindow();
    ImGui::DestroyContext();
}

void Context::enterWindow() {
    ImGui_ImplGlfw_InitForOpenGL(window_.handle(), false);
    ImGui_ImplOpenGL3_Init("#version 430");
    if (gl::Device::current().software)
        cache_.emplace();
    scales_ = {0, 0};
    buttons_ = {};
    inWindow_ = true;
}

void Context::leaveWindow() {
    if (!std::exchange(inWindow_, false))
        return;
    cache_.reset();
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
}

void Context::rescale() {
    const glm::vec2 scales(window_.uiScale(), window_.pixelsPerCoordinate().x);
    if (std::exchange(scales_, scales) == scales)
        return;
    applyTheme(scales.x / scales.y);
    loadFont(fontPixels * scales.x / scales.y, scales.y);
    steadyFrames_ = 0;
}

void Context::beginFrame(std::span<const Input> events) {
    rescale();
    ImGuiIO& io = ImGui::GetIO();
    typing_ = editingText();
    thisFrame.escaped = false;
    thisFrame.controls.clear();
    for (const Input& event : events) {
        const bool key = event.kind == Input::Kind::key;
        if (key || event.kind == Input::Kind::button) // a modifier's own event may be a step behind
            modifiers_ = key && isModifier(event.code) ? 0 : event.modifiers;
        thisFrame.escaped =
            thisFrame.escaped || (key && event.code == GLFW_KEY_ESCAPE && event.action != GLFW_RELEASE);
        cursor_ = event.cursor / window_.pixelsPerCoordinate();
        const auto button = static_cast<std::size_t>(event.code);
        if (key && (typing_ || isModifier(event.code) || event.action == GLFW_RELEASE))
            ImGui_ImplGlfw_KeyCallback(window_.handle(), event.code, 0, event.action, event.modifiers);
        else if (event.kind == Input::Kind::character && typing_)
            io.AddInputCharacter(static_cast<unsigned>(event.code));
        else if (event.kind == Input::Kind::scroll)
            ImGui_ImplGlfw_ScrollCallback(window_.handle(), 0, event.scroll);
        else if (event.kind == Input::Kind::button && button < buttons_.size())
            buttons_.at(button) = event.action == GLFW_PRESS;
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    // The back end polls the devices as they are now, which may be several events ahead.
    overrideInput({static_cast<float>(cursor_.x), static_cast<float>(cursor_.y)}, buttons_, modifiers_);
    ImGui::NewFrame();
}

void Context::endFrame(bool drawing) {
    ImGui::Render();
    ImGuiID clickable = 0;
    for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows)
        if (window->Active &&
            (window->Flags & (ImGuiWindowFlags_NoMouseInputs | ImGuiWindowFlags_Tooltip)) == 0)
            clickable += window->ID;
    steadyFrames_ =
        std::exchange(clickableWindows_, clickable) == clickable ? std::min(steadyFrames_ + 1, 2U) : 0;
    if (const ImGuiContext& context = *ImGui::GetCurrentContext();
        context.NavMoveSubmitted || context.NavNextActivateId != 0)
        steadyFrames_ = 0; // a text box is about to take the focus
    if (takesMouse() && ImGui::IsMouseReleased(ImGuiMouseButton_Left))
        steadyFrames_ = 0; // what the click opens is first laid out in the next frame
    if (drawing && cache_)
        cache_->render(*ImGui::GetDrawData(), takesMouse() || typing_ || !laidOut());
    else if (drawing)
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool Context::takesMouse() {
    return ImGui::GetIO().WantCaptureMouse;
}

bool escaped() {
    return thisFrame.escaped;
}

void identify(std::string_view name) {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    name = name.substr(0, name.find("##"));
    if (!name.empty() && ImGui::IsItemVisible())
        thisFrame.controls.push_back({std::string(name), {low.x, low.y, high.x, high.y}});
}

std::span<const NamedControl> namedControls() {
    return thisFrame.controls;
}

float scaled(float pixels) {
    return pixels * ImGui::GetFontSize() / fontPixels;
}

ImVec4 colourOf(glm::vec3 colour, float opacity) {
    return {colour.r, colour.g, colour.b, opacity};
}

ImU32 packed(glm::vec3 colour, float opacity) {
    return ImGui::GetColorU32(colourOf(colour, opacity));
}

std::string clipboard() {
    const char* text = ImGui::GetClipboardText();
    return text ? text : "";
}

void setClipboard(const std::string& text) {
    ImGui::SetClipboardText(text.c_str());
}

void raiseWindow() {
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
}

} // namespace manafield::app::gui
