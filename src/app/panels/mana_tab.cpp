#include "app/gui/gui_canvas.hpp"
#include "app/gui/parameter_row.hpp"
#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"
#include "lab/refill_report.hpp"
#include "sim/scene_keys.hpp"

namespace manafield::app {

namespace {

void drawTerrainChoice(RefillTrial& trial, const Scene& scene) {
    const Terrain& terrain = scene.terrain;
    if (trial.terrain.empty())
        trial.terrain = placedIn(scene, {}).trial.terrain;
    std::vector<std::string_view> names;
    for (const TerrainKind& kind : terrain.kinds())
        if (terrain.countOf(terrain.idOf(kind)) > 0)
            names.emplace_back(kind.name);
    auto chosen =
        static_cast<std::size_t>(std::find(names.begin(), names.end(), trial.terrain) - names.begin());
    chosen = chosen < names.size() ? chosen : 0;
    if (!names.empty())
        chosen = choiceRow("terrain", "Where the discs lie.", names, chosen, ImGui::GetFrameHeight())
                     .value_or(chosen);
    trial.terrain = names.empty() ? "" : names[chosen];
}

void drawGoal(TuningGoal& goal, const Scene& scene, StatusLine& status) {
    const PolarityTable& polarities = scene.rules.polarities;
    drawTerrainChoice(goal.trial, scene);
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
    constexpr std::array<std::string_view, 3> keys{"range", "strength", "recovery"};
    const std::span offered = std::span(keys).first(goal.trial.terrain.empty() ? 2 : 3);
    std::size_t chosen = goal.adjustsStrength() ? 1 : goal.adjustsRange() || offered.size() == 2 ? 0 : 2;
    chosen =
        choiceRow("adjust",
                  "What Tune changes. With range or strength, it scales the gizmos' force fields to match.",
                  offered, chosen, ImGui::GetFrameHeight())
            .value_or(chosen);
    goal.key = fullKey(offered[chosen]);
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

void drawManaTab(Measurement& measurement, const Scene& scene, StatusLine& status) {
    drawGoal(measurement.goal, scene, status);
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
