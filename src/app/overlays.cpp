// What floats over the world beside the panel: the help sheet and notices.
#include "app/gui.hpp"
#include "app/panel.hpp"
#include "app/shortcuts.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

constexpr ImGuiWindowFlags floating =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize;

void helpLine(std::string_view keys, std::string_view does) {
    gui::text(keys, palette::positive);
    ImGui::SameLine(gui::scaled(150));
    gui::text(does);
}

void heading(std::string_view title) {
    ImGui::Spacing();
    gui::text(title, gui::mutedText);
    ImGui::Separator();
}

} // namespace

void drawHelp(Session& session) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSizeConstraints({0, 0}, display);
    ImGui::SetNextWindowBgAlpha(0.98f);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, gui::scaled(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gui::scaled(22), gui::scaled(16)});
    ImGui::Begin("help", nullptr, floating);
    ImGui::PushTextWrapPos(std::min(display.x - gui::scaled(50), gui::scaled(800)));
    gui::text("Like particles push each other apart, and opposite ones pull together and annihilate.");
    heading("Mouse");
    helpLine("Left, right click", "Place a positive, a negative particle. Hold or drag to paint");
    helpLine("Shift+click", "Erase particles");
    helpLine("Wheel", "Zoom at the cursor");
    helpLine("Middle drag", "Pan");
    heading("Gizmos appear at the cursor");
    for (const GizmoKind& kind : gizmoKinds())
        helpLine(kind.polar() ? fmt::format("{}  or  {}", keyLabel(kind.keys[0]), keyLabel(kind.keys[1]))
                              : keyLabel(kind.keys[0]),
                 fmt::format("{}{}. {}", kind.polar() ? "Positive or negative " : "Place one ", kind.name,
                             kind.help));
    helpLine("Shift+key", "Delete the one at the cursor");
    helpLine("Ctrl or Alt+key", "Delete all of that kind and polarity");
    heading("Keys");
    for (const Shortcut& shortcut : shortcuts())
        helpLine(shortcut.label(), shortcut.help);
    ImGui::Spacing();
    ImGui::PopTextWrapPos();
    if (ImGui::Button("Close", {gui::scaled(90), 0}))
        session.helpShown = false;
    ImGui::End();
    ImGui::PopStyleVar(2);
}

void drawNotice(Session& session) {
    std::optional<Notice>& notice = session.notice;
    constexpr double lettersPerSecond = 15;
    if (notice && notice->age.seconds() > 2 + static_cast<double>(notice->text.size()) / lettersPerSecond)
        notice.reset();
    if (!notice && !session.runner.paused())
        return;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float left = session.panelShown ? gui::scaled(panelWidth) : 0;
    ImGui::SetNextWindowPos({(left + display.x) / 2, display.y - gui::scaled(20)}, ImGuiCond_Always, {0.5f, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, gui::scaled(8));
    ImGui::Begin("notice", nullptr, floating | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(std::clamp(display.x - left - gui::scaled(40), gui::scaled(200), gui::scaled(800)));
    gui::text(notice ? notice->text : "Paused", notice && notice->error ? gui::warning : palette::text);
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleVar();
}

} // namespace manafield::app
