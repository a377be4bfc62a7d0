// The help sheet, which is also where keys are rebound.
#include "app/panel.hpp"
#include "app/widgets.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

constexpr float keyWidth = 104;

void plainLine(std::string_view keys, std::string_view does) {
    const float left = ImGui::GetCursorPosX();
    gui::text(keys, palette::positive);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + gui::scaled(keyWidth + 6));
    gui::text(does);
}

void keyLine(Session& session, const std::string& name, std::string_view does, std::string_view help = "") {
    const bool waiting = session.rebinding == name;
    ImGui::PushID(name.c_str());
    ImGui::PushStyleColor(ImGuiCol_Text, gui::colourOf(palette::positive));
    const std::string label = waiting ? "press a key" : session.settings.keys[name].label();
    if (gui::toggleButton(label + " ###key", waiting, {gui::scaled(keyWidth), 0}))
        session.rebinding = waiting ? "" : name;
    ImGui::PopStyleColor();
    ImGui::PopID();
    ImGui::SameLine();
    gui::text(does);
    gui::tooltip(help);
}

void drawMenuKeys(Session& session, std::string_view menu) {
    gui::heading(menu);
    for (const Action& each : actions())
        if (each.menu == menu)
            keyLine(session, std::string(each.name), each.label);
}

void drawColumns(Session& session) {
    ImGui::TableNextColumn();
    gui::heading("Mouse");
    plainLine("Left, right", "Positive, negative");
    plainLine("Hold or drag", "Paint");
    plainLine("Shift+drag", "Erase");
    plainLine("On a gizmo", "Select and drag it");
    plainLine("Wheel", "Zoom at the cursor");
    plainLine("Middle drag", "Pan");
    gui::heading("Place at the cursor");
    for (const GizmoTool& tool : gizmoTools())
        keyLine(session, tool.name(), tool.label(), tool.kind->help);
    plainLine("with Shift", "Delete the one there");
    plainLine("with Ctrl or Alt", "Delete all of them");
    ImGui::TableNextColumn();
    drawMenuKeys(session, "File");
    drawMenuKeys(session, "Edit");
    ImGui::TableNextColumn();
    drawMenuKeys(session, "Run");
    drawMenuKeys(session, "View");
    drawMenuKeys(session, "Snake");
}

} // namespace

void drawHelp(Session& session) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width = std::min(display.x, gui::scaled(900));
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, gui::scaled(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gui::scaled(18), gui::scaled(14)});
    ImGui::Begin("help", nullptr, gui::floating);
    ImGui::PopStyleVar(2);
    if (ImGui::Button("Close", {gui::scaled(keyWidth), 0}))
        session.helpShown = false;
    ImGui::SameLine();
    if (ImGui::Button("Reset keys", {gui::scaled(keyWidth), 0}))
        session.settings.keys = {};
    ImGui::SameLine();
    gui::paragraph("Click a key to change it. Backspace then leaves it without one, and Esc cancels.");
    gui::paragraph("Like particles push each other apart, and opposite ones pull together and annihilate.",
                   palette::text);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, gui::scaled(1)});
    if (ImGui::BeginTable("keys", width > gui::scaled(780) ? 3 : 2, ImGuiTableFlags_SizingStretchSame)) {
        drawColumns(session);
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

} // namespace manafield::app
