// The help sheet, which is also where keys are rebound.
#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

constexpr float keyWidth = 104;

void plainLine(std::string_view keys, std::string_view does) {
    const float left = ImGui::GetCursorPosX();
    gui::text(keys, colours::amber);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + gui::scaled(keyWidth + 6));
    gui::text(does);
}

void keyLine(Editor& editor, const std::string& name, std::string_view does, std::string_view help = "") {
    const bool waiting = editor.ui.rebinding == name;
    ImGui::PushID(name.c_str());
    ImGui::PushStyleColor(ImGuiCol_Text, gui::colourOf(colours::amber));
    const std::string label = waiting ? "press a key" : editor.settings.keys[name].label();
    if (gui::toggleButton(label + " ###key", waiting, {gui::scaled(keyWidth), 0}))
        editor.ui.rebinding = waiting ? "" : name;
    gui::identify(name + " key");
    ImGui::PopStyleColor();
    ImGui::PopID();
    ImGui::SameLine();
    gui::text(does);
    gui::tooltip(help);
}

void drawMenuKeys(Editor& editor, Menu menu) {
    gui::heading(menuNames.at(static_cast<std::size_t>(menu)));
    for (const Action& each : actions())
        if (each.menu == menu)
            keyLine(editor, std::string(each.name), each.label);
}

void drawColumns(Editor& editor) {
    ImGui::TableNextColumn();
    gui::heading("Mouse");
    plainLine("Left, right", "Place a particle");
    plainLine("Hold or drag", "Paint");
    plainLine("Shift+drag", "Erase");
    plainLine("On a gizmo", "Select and drag it");
    plainLine("Wheel", "Zoom at the cursor");
    plainLine("Middle drag", "Pan");
    gui::heading("Place at the cursor");
    for (const GizmoTool& tool : gizmoTools())
        keyLine(editor, tool.name(), editor.sortOf(tool).label(), tool.kind->help);
    plainLine("with Shift", "Delete the one there");
    plainLine("with Ctrl or Alt", "Delete all of them");
    ImGui::TableNextColumn();
    drawMenuKeys(editor, Menu::file);
    drawMenuKeys(editor, Menu::edit);
    drawMenuKeys(editor, Menu::rules);
    ImGui::TableNextColumn();
    drawMenuKeys(editor, Menu::run);
    drawMenuKeys(editor, Menu::view);
    drawMenuKeys(editor, Menu::snake);
}

} // namespace

void drawHelp(Editor& editor) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width = std::min(display.x, gui::scaled(900));
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, gui::scaled(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gui::scaled(18), gui::scaled(14)});
    ImGui::Begin("help", nullptr, gui::floating);
    ImGui::PopStyleVar(2);
    if (gui::button("Close", {gui::scaled(keyWidth), 0}))
        editor.ui.helpShown = false;
    ImGui::SameLine();
    if (gui::button("Reset keys", {gui::scaled(keyWidth), 0}))
        editor.settings.keys = {};
    ImGui::SameLine();
    gui::paragraph("Click a key to change it. Backspace then leaves it without one, and Esc cancels.");
    gui::paragraph(
        editor.polarities() == PolarityTable()
            ? "Like particles push each other apart, and opposite ones pull together and annihilate."
            : "The Table tab says how the polarities push each other, and what they become when they meet.",
        colours::text);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, gui::scaled(1)});
    if (ImGui::BeginTable("keys", width > gui::scaled(780) ? 3 : 2, ImGuiTableFlags_SizingStretchSame)) {
        drawColumns(editor);
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

} // namespace manafield::app
