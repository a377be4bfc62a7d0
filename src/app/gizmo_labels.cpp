#include "app/panel.hpp"
#include "app/widgets.hpp"

#include <fmt/format.h>

namespace manafield::app {

void drawLiveValues(const AnyGizmo& gizmo, const State& state) {
    if (!gizmo->activeAt(state.time, state.scene.rules.timestep))
        gui::text(state.time < gizmo->start ? fmt::format("starts at {:g} s", gizmo->start)
                                            : fmt::format("stopped at {:g} s", gizmo->stop),
                  palette::warning);
    for (const Parameter<Gizmo>& value : gizmo.kind().live)
        if (!value.inner)
            gui::valueLine(value, value.get(*gizmo));
}

void drawGizmoLabels(const Session& session, const AnyGizmo* hovered) {
    const View view = session.view();
    constexpr std::size_t mostLabelled = 60;
    std::vector<std::pair<Point, std::string>> labels;
    for (const AnyGizmo& gizmo : session.scene().gizmos) {
        const Point pixel = view.pixelOf(gizmo->position());
        if (const std::string words(
                trimmed(view.shows(pixel) && !gizmo.kind().tiled ? gizmo->name + ' ' + gizmo->caption() : ""));
            !words.empty())
            labels.emplace_back(pixel + Point(0, 20 * view.uiScale()), words);
        if (labels.size() > mostLabelled) {
            labels.clear();
            break;
        }
    }
    for (const auto& [pixel, words] : labels)
        gui::labelOverWorld(pixel, words);

    if (const AnyGizmo* selected = session.selection())
        gui::circleOverWorld(view.pixelOf((*selected)->position()), 20 * view.uiScale(), palette::text, 2);
    if (!hovered)
        return;
    const AnyGizmo& gizmo = *hovered;
    gui::circleOverWorld(view.pixelOf(gizmo->position()), 20 * view.uiScale(), palette::mutedText);
    ImGui::BeginTooltip();
    gui::text(gizmo->name.empty() ? gizmo.label() : fmt::format("{} ({})", gizmo->name, gizmo.kind().name));
    ImGui::Separator();
    for (const Parameter<Gizmo>& parameter : gizmo.kind().parameters)
        gui::valueLine(parameter, parameter.get(*gizmo));
    drawLiveValues(gizmo, session.state());
    ImGui::EndTooltip();
}

} // namespace manafield::app
