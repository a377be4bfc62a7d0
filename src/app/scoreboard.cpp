#include "app/panel.hpp"
#include "app/widgets.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

void beginBoard(const Session& session, const char* name, float top, ImGuiWindowFlags flags) {
    const float left = session.panelShown ? gui::scaled(panelWidth) : 0;
    ImGui::SetNextWindowPos({(left + ImGui::GetIO().DisplaySize.x) / 2, top}, ImGuiCond_Always, {0.5f, 0});
    ImGui::SetNextWindowBgAlpha(0.88f);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, gui::scaled(8));
    ImGui::Begin(name, nullptr, gui::floating | ImGuiWindowFlags_NoFocusOnAppearing | flags);
    ImGui::PopStyleVar();
}

void drawFigures(const Standing& standing) {
    for (const auto& [name, value] :
         {std::pair<const char*, std::uint64_t>{"score", standing.score}, {"length", standing.length}}) {
        gui::text(name, palette::mutedText);
        ImGui::SameLine();
        gui::text(withSeparators(value));
        ImGui::SameLine(0, gui::scaled(18));
    }
    gui::text("venom", palette::mutedText);
    ImGui::SameLine();
    gui::text(fmt::format("{} of {}", standing.charges, standing.mostCharges),
              standing.charges > 0 ? palette::venom : palette::warning);
}

} // namespace

void drawScoreboard(Session& session) {
    const AnyGizmo* player = session.player();
    const std::optional<Standing> standing = player ? (*player)->standing() : std::nullopt;
    if (!standing)
        return;
    beginBoard(session, "score", gui::scaled(8), ImGuiWindowFlags_NoInputs);
    drawFigures(*standing);
    const auto key = [&](std::string_view name) { return session.settings.keys[name].label(); };
    if (!standing->started)
        gui::text(fmt::format("{} {} {} {} to start and steer, {} to shoot, {} to pause", key("snake_up"),
                              key("snake_left"), key("snake_down"), key("snake_right"), key("shoot"),
                              key("pause")),
                  palette::positive);
    ImGui::End();
    if (standing->alive)
        return;

    beginBoard(session, "game over", 0.36f * ImGui::GetIO().DisplaySize.y, 0);
    gui::text("Game over", palette::warning);
    gui::text(fmt::format("You scored {}.", withSeparators(standing->score)));
    ImGui::Spacing();
    if (ImGui::Button(session.withKey("Play again", "restart").c_str(), {gui::scaled(170), 0}))
        session.perform(action("restart"));
    ImGui::End();
}

} // namespace manafield::app
