#include "app/gui/gui_canvas.hpp"
#include "app/gui/parameter_row.hpp"
#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"
#include "lab/refill_report.hpp"

namespace manafield::app {

namespace {

void drawGoal(TuningGoal& goal, const PolarityTable& polarities, StatusLine& status) {
    static constexpr ParameterInfo radius{.key = "radius",
                                          .unit = "units",
                                          .help = "Of the disc that is emptied.",
                                          .valid = anyPositive,
                                          .slider = {10, 400}};
    static constexpr ParameterInfo refill{.key = "refill",
                                          .unit = "s",
                                          .help =
                                              "The time in which Tune should make the disc half full again.",
                                          .valid = {1e-3, 1e6},
                                          .slider = {0.2, 120}};
    if (const auto value = ParameterRow{radius, goal.trial.radius, RefillTrial().radius}.draw(status))
        goal.trial.radius = std::get<double>(*value);
    const Parameter<Gizmo> affected = affectedParameter();
    ParameterInfo measured = static_cast<const ParameterInfo&>(affected);
    measured.help = "The particles that are emptied from the disc, and counted there.";
    if (!polarities.find(goal.trial.polarity))
        goal.trial.polarity = polarity_words::all;
    if (const auto value = ParameterRow{.parameter = measured,
                                        .value = goal.trial.polarity,
                                        .standard = RefillTrial().polarity,
                                        .polarities = &polarities}
                               .draw(status))
        goal.trial.polarity = std::get<std::string>(*value);
    if (const auto value = ParameterRow{refill, goal.seconds, TuningGoal().seconds}.draw(status))
        goal.seconds = std::get<double>(*value);
    constexpr std::array<std::string_view, 2> rules{"range", "strength"};
    if (const auto chosen =
            choiceRow("adjust", "What Tune changes. It scales the gizmos' force fields to match.", rules,
                      goal.adjustsRange() ? 0 : 1, ImGui::GetFrameHeight()))
        goal.key = "rules." + std::string(rules.at(*chosen));
}

void drawResult(const Refill& refill) {
    for (const auto& [name, figure] : figuresOf(refill)) {
        gui::text(name, colours::mutedText);
        ImGui::SameLine(gui::scaled(100));
        gui::paragraph(figure, colours::text);
    }
    for (const std::string& remark : remarksOf(refill))
        gui::paragraph(remark, colours::warning);
    if (refill.curves.empty())
        return;
    ImGui::Spacing();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, gui::scaled(170));
    gui::Canvas canvas(ImGui::GetCursorScreenPos());
    chartOf(refill).draw(canvas, {{0, 0}, glm::vec2(size.x, size.y) / gui::scaled(1)});
    ImGui::Dummy(size);
}

} // namespace

void drawManaTab(Measurement& measurement, const PolarityTable& polarities, StatusLine& status) {
    drawGoal(measurement.goal, polarities, status);
    if (const std::optional<double> share = measurement.progress()) {
        ImGui::ProgressBar(static_cast<float>(*share), {-gui::scaled(84), 0});
        ImGui::SameLine();
        if (gui::button("Cancel", {-1, 0}))
            measurement.cancel();
        return;
    }
    gui::ButtonLine button(2);
    if (button("Measure", "Settle a copy of the field, empty a disc of it, and time the refill"))
        measurement.start(false);
    if (button("Tune", "Change the rules until the disc is half full again in the refill time"))
        measurement.start(true);
    if (!measurement.remark().empty())
        gui::paragraph(measurement.remark(), measurement.result() ? colours::text : colours::warning);
    if (measurement.outdated())
        gui::paragraph("The rules have changed since this was measured.", colours::warning);
    if (measurement.result())
        drawResult(*measurement.result());
    else if (measurement.remark().empty())
        gui::paragraph("As mana, particles are spent in one place and flow back. See how fast, or say how fast "
                       "they should.");
}

} // namespace manafield::app
