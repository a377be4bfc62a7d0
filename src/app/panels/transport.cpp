// The controls of time: the buttons, the timeline and the speed.
#include "app/gui/parameter_row.hpp"
#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

void drawButtons(Editor& editor) {
    gui::ButtonLine line(6);
    const auto button = [&](const std::string& label, std::string_view name, std::string_view help,
                            bool lit = false) {
        if (line(label, editor.settings.keys.withKey(help, name), lit))
            action(name).perform(editor);
    };
    const bool paused = editor.document.paused();
    button(paused ? "Play###pause" : "Pause###pause", "pause", "Pause or play", paused);
    button("Step", "step", "One step");
    for (const auto& [label, gesture] :
         {std::pair{"Undo", editor.document.frame().undoName}, {"Redo", editor.document.frame().redoName}}) {
        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, gesture.empty() ? 0.45f : 1);
        button(label, lowerCase(label), gesture.empty() ? label : fmt::format("{}: {}", label, gesture));
        ImGui::PopStyleVar();
    }
    button("Restart", "restart", "Start again from the fills, keeping your rules and gizmos");
    button("Clear", "clear", "Delete every particle");
}

void drawTimeline(Editor& editor) {
    const Extent extent = editor.document.frame().extent;
    const State& state = editor.document.state();
    const std::string help = fmt::format("Drag back to any of the last {} steps. Playing or editing goes on "
                                         "from there, and undo brings back the later "
                                         "state.",
                                         withSeparators(extent.last - extent.first));
    const float arrow = ImGui::GetFrameHeight();
    rowLabel("time", help, arrow + gui::scaled(4));
    std::string caption = fmt::format("{:.1f} s", state.time);
    if (extent.now < extent.last)
        caption += fmt::format(", {} step{} back", withSeparators(extent.last - extent.now),
                               extent.last - extent.now > 1 ? "s" : "");

    // Counted from the end, so that an empty timeline has its handle there too.
    const auto length = static_cast<float>(std::max<Tick>(extent.last - extent.first, 1));
    float back = -static_cast<float>(extent.last - extent.now);
    const bool moved = ImGui::SliderFloat("##time", &back, -length, 0, caption.c_str(),
                                          ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    gui::identify("time slider");
    if (ImGui::IsItemActive())
        editor.document.setPaused(true);
    gui::tooltip(help);
    if (moved)
        editor.document.send(Rewind{static_cast<Tick>(std::lround(-back))});
    ImGui::SameLine(0, gui::scaled(4));
    if (ImGui::ArrowButton("back", ImGuiDir_Left))
        action("step_back").perform(editor);
    gui::identify("One step back");
    gui::tooltip(editor.settings.keys.withKey("One step back", "step_back"));
}

} // namespace

void drawTransport(Editor& editor) {
    drawButtons(editor);
    drawTimeline(editor);
    constexpr std::string_view help = "Simulated seconds per real second. The steps themselves stay the same.";
    rowLabel("speed", help, gui::scaled(52));
    if (int speed = editor.document.speed();
        ImGui::SliderInt("##speed", &speed, slowestSpeed, fastestSpeed, "", ImGuiSliderFlags_NoInput))
        editor.document.setSpeed(speed);
    gui::tooltip(help);
    ImGui::SameLine();
    gui::text(editor.document.speedLabel());
}

} // namespace manafield::app
