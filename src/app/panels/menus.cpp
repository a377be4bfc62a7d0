#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"
#include "gizmos/snake/snake.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

void drawMenu(Editor& editor, Menu menu) {
    const char* name = menuNames.at(static_cast<std::size_t>(menu));
    if (!ImGui::BeginMenu(name))
        return gui::identify(name + std::string(" menu"));
    for (const Action& each : actions()) {
        if (each.menu != menu)
            continue;
        if (ImGui::MenuItem(std::string(each.label).c_str(), editor.settings.keys[each.name].label().c_str(),
                            each.ticked && each.ticked(editor), each.enabled(editor)))
            each.perform(editor);
        gui::identify(each.label);
    }
    if (gui::escaped())
        ImGui::CloseCurrentPopup();
    ImGui::EndMenu();
}

} // namespace

void drawMenus(Editor& editor) {
    if (!ImGui::BeginMenuBar())
        return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gui::scaled(10), gui::scaled(6)});
    for (const Menu menu : {Menu::file, Menu::edit, Menu::rules, Menu::run, Menu::view})
        drawMenu(editor, menu);
    if (playersSnake(editor.document.scene().gizmos) && !editor.document.frame().filmSeconds)
        drawMenu(editor, Menu::snake);
    if (ImGui::MenuItem("Help", nullptr, editor.ui.helpShown))
        action("help").perform(editor);
    if (const std::optional<double> seconds = editor.document.frame().filmSeconds) {
        ImGui::PushStyleColor(ImGuiCol_Text, gui::colourOf(colours::warning));
        if (ImGui::MenuItem(fmt::format("Stop ({:.0f} s)###film", *seconds).c_str()))
            action("record").perform(editor);
        ImGui::PopStyleColor();
    }
    ImGui::PopStyleVar();
    ImGui::EndMenuBar();
}

} // namespace manafield::app
