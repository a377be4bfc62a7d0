#include "app/panel.hpp"
#include "app/widgets.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

void drawMenu(Session& session, const char* name) {
    if (!ImGui::BeginMenu(name))
        return;
    for (const Action& each : actions())
        if (each.menu == name &&
            ImGui::MenuItem(std::string(each.label).c_str(), session.settings.keys[each.name].label().c_str(),
                            each.ticked && each.ticked(session), each.enabled(session)))
            session.perform(each);
    if (session.escaped)
        ImGui::CloseCurrentPopup();
    ImGui::EndMenu();
}

} // namespace

void drawMenus(Session& session) {
    if (!ImGui::BeginMenuBar())
        return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gui::scaled(10), gui::scaled(6)});
    for (const char* name : {"File", "Edit", "Run", "View"})
        drawMenu(session, name);
    if (session.player() && !session.frame().filmSeconds)
        drawMenu(session, "Snake");
    if (ImGui::MenuItem("Help", nullptr, session.helpShown))
        session.perform(action("help"));
    if (const std::optional<double> seconds = session.frame().filmSeconds) {
        ImGui::PushStyleColor(ImGuiCol_Text, gui::colourOf(palette::warning));
        if (ImGui::MenuItem(fmt::format("Stop ({:.0f} s)###film", *seconds).c_str()))
            session.perform(action("record"));
        ImGui::PopStyleColor();
    }
    ImGui::PopStyleVar();
    ImGui::EndMenuBar();
}

} // namespace manafield::app
