#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"

namespace manafield::app {

void drawNotice(Editor& editor) {
    const Notice notice = editor.status.notice();
    if (notice.text.empty() && !editor.document.paused())
        return;
    const Extent extent = editor.document.frame().extent;
    const std::string paused = extent.now < extent.last
                                   ? editor.settings.keys.withKey(
                                         "Rewound. Playing or editing goes on from here; undo returns", "undo")
                                   : "Paused";
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float left = editor.ui.panelShown ? gui::scaled(panelWidth) : 0;
    const float room = std::clamp(display.x - left - gui::scaled(40), gui::scaled(200), gui::scaled(620));
    const float legend =
        display.x - left < room + gui::scaled(560) ? editor.document.frame().snapshot.map.legendSize().y : 0;
    ImGui::SetNextWindowPos({(left + display.x) / 2, display.y - gui::scaled(20 + legend)}, ImGuiCond_Always,
                            {0.5f, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, gui::scaled(8));
    ImGui::Begin("notice", nullptr,
                 gui::floating | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
    if (!notice.text.empty() && (notice.error || editor.ui.helpShown))
        gui::raiseWindow();
    ImGui::PushTextWrapPos(room);
    gui::text(notice.text.empty() ? paused : notice.text, notice.error ? colours::warning : colours::text);
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleVar();
}

} // namespace manafield::app
