#include "app/panel.hpp"
#include "app/widgets.hpp"

namespace manafield::app {

void drawNotice(Session& session) {
    std::optional<Notice>& notice = session.notice;
    const double lettersPerSecond = notice && notice->error ? 8 : 15;
    if (notice && notice->age.seconds() > 2 + static_cast<double>(notice->text.size()) / lettersPerSecond)
        notice.reset();
    if (!notice && !session.runner.paused())
        return;
    const Extent extent = session.frame().extent;
    const std::string paused =
        extent.now < extent.last
            ? session.withKey("Rewound. Playing or editing goes on from here; undo returns", "undo")
            : "Paused";
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float left = session.panelShown ? gui::scaled(panelWidth) : 0;
    const float room = std::clamp(display.x - left - gui::scaled(40), gui::scaled(200), gui::scaled(620));
    const float legend =
        display.x - left < room + gui::scaled(560) ? session.frame().sight.map.legendSize().y : 0;
    ImGui::SetNextWindowPos({(left + display.x) / 2, display.y - gui::scaled(20 + legend)}, ImGuiCond_Always,
                            {0.5f, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, gui::scaled(8));
    ImGui::Begin("notice", nullptr,
                 gui::floating | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
    if (notice && (notice->error || session.helpShown))
        gui::raiseWindow();
    ImGui::PushTextWrapPos(room);
    gui::text(notice ? notice->text : paused, notice && notice->error ? palette::warning : palette::text);
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleVar();
}

} // namespace manafield::app
