#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"
#include "gizmos/snake/snake.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

void beginBox(Editor& editor, const char* name, float top, ImGuiWindowFlags flags) {
    const float left = editor.ui.panelShown ? gui::scaled(panelWidth) : 0;
    ImGui::SetNextWindowPos({(left + ImGui::GetIO().DisplaySize.x) / 2, top}, ImGuiCond_Always, {0.5f, 0});
    ImGui::SetNextWindowBgAlpha(0.88f);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, gui::scaled(8));
    ImGui::Begin(name, nullptr, gui::floating | ImGuiWindowFlags_NoFocusOnAppearing | flags);
    ImGui::PopStyleVar();
}

void drawFigures(const Snake& snake) {
    for (const auto& [name, value] :
         {std::pair<const char*, std::uint64_t>{"score", snake.score}, {"length", snake.segments}}) {
        gui::text(name, colours::mutedText);
        ImGui::SameLine();
        gui::text(withSeparators(value));
        ImGui::SameLine(0, gui::scaled(18));
    }
    gui::text("venom", colours::mutedText);
    ImGui::SameLine();
    gui::text(fmt::format("{} of {}", snake.charges(), snake.venom),
              snake.charges() > 0 ? venomColour : colours::warning);
}

} // namespace

void drawScoreboard(Editor& editor) {
    const Snake* snake = playersSnake(editor.document.scene().gizmos);
    if (!snake)
        return;
    beginBox(editor, "score", gui::scaled(8), ImGuiWindowFlags_NoInputs);
    drawFigures(*snake);
    const auto key = [&](std::string_view name) { return editor.settings.keys[name].label(); };
    if (!snake->started)
        gui::text(fmt::format("{} {} {} {} to start and steer, {} to shoot, {} to pause", key("snake_up"),
                              key("snake_left"), key("snake_down"), key("snake_right"), key("shoot"),
                              key("pause")),
                  colours::amber);
    ImGui::End();
    if (snake->alive)
        return;

    beginBox(editor, "game over", 0.36f * ImGui::GetIO().DisplaySize.y, 0);
    gui::text("Game over", colours::warning);
    gui::text(fmt::format("You scored {}.", withSeparators(snake->score)));
    ImGui::Spacing();
    if (gui::button(editor.settings.keys.withKey("Play again", "restart"), {gui::scaled(170), 0}))
        action("restart").perform(editor);
    ImGui::End();
}

} // namespace manafield::app
