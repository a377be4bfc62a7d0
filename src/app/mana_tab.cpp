#include "app/gui_canvas.hpp"
#include "app/panel.hpp"
#include "app/parameter_row.hpp"
#include "app/widgets.hpp"
#include "lab/refill_report.hpp"

namespace manafield::app {

namespace {

void drawGoal(Session& session) {
    TuningGoal& goal = session.workbench.goal;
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
    goal.trial.radius =
        ParameterRow{radius, goal.trial.radius, RefillTrial().radius}.draw(session).value_or(goal.trial.radius);
    goal.seconds =
        ParameterRow{refill, goal.seconds, TuningGoal().seconds}.draw(session).value_or(goal.seconds);
    constexpr std::array<std::string_view, 2> rules{"range", "strength"};
    if (const auto chosen = choiceRow("adjust", "What Tune changes. It scales the gizmos' fields to match.",
                                      rules, goal.key == "rules.range" ? 0 : 1, ImGui::GetFrameHeight()))
        goal.key = "rules." + std::string(rules.at(*chosen));
}

void drawResult(const Refill& refill) {
    for (const auto& [name, figure] : figuresOf(refill)) {
        gui::text(name, palette::mutedText);
        ImGui::SameLine(gui::scaled(100));
        gui::paragraph(figure, palette::text);
    }
    for (const std::string& remark : remarksOf(refill))
        gui::paragraph(remark, palette::warning);
    if (refill.curves.empty())
        return;
    ImGui::Spacing();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, gui::scaled(170));
    gui::Canvas canvas(ImGui::GetCursorScreenPos());
    chartOf(refill).draw(canvas, {{0, 0}, glm::vec2(size.x, size.y) / gui::scaled(1)});
    ImGui::Dummy(size);
}

} // namespace

void drawManaTab(Session& session) {
    Workbench& workbench = session.workbench;
    drawGoal(session);
    if (const std::optional<double> share = workbench.progress()) {
        ImGui::ProgressBar(static_cast<float>(*share), {-gui::scaled(84), 0});
        ImGui::SameLine();
        if (ImGui::Button("Cancel", {-1, 0}))
            workbench.cancel();
        return;
    }
    gui::ButtonLine button(2);
    if (button("Measure", "Settle a copy of the field, empty a disc of it, and time the refill"))
        workbench.measure(session);
    if (button("Tune", "Change the rules until the disc is half full again in the refill time"))
        workbench.tune(session);
    if (!workbench.remark.empty())
        gui::paragraph(workbench.remark, workbench.result ? palette::text : palette::warning);
    if (workbench.result && workbench.measuredRules != session.scene().rules)
        gui::paragraph("The rules have changed since this was measured.", palette::warning);
    if (workbench.result)
        drawResult(*workbench.result);
    else if (workbench.remark.empty())
        gui::paragraph("As mana, particles are spent in one place and flow back. See how fast, or say how fast "
                       "they should.");
}

} // namespace manafield::app
