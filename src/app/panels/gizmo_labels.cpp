#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"

#include <fmt/format.h>

namespace manafield::app {

void drawLiveValues(const AnyGizmo& gizmo, const State& state) {
    if (!gizmo->activeAt(state.time, state.scene.rules.timestep))
        gui::text(state.time < gizmo->start ? fmt::format("starts at {:g} s", gizmo->start)
                                            : fmt::format("stopped at {:g} s", gizmo->stop),
                  colours::warning);
    for (const Parameter<Gizmo>& value : gizmo.kind().live)
        if (!value.inner)
            gui::valueLine(value, value.read(*gizmo));
}

void drawGizmoLabels(const Document& document, const View& view, const Controls& controls) {
    if (const std::optional<CursorMark> mark = controls.cursorMark())
        mark->round ? gui::circleOverWorld(mark->centre, mark->size.x / 2, mark->colour)
                    : gui::boxOverWorld(mark->centre, mark->size, mark->colour);
    constexpr std::size_t mostLabelled = 60;
    std::vector<std::pair<Point, std::string>> labels;
    for (const AnyGizmo& gizmo : document.scene().gizmos) {
        const Point pixel = view.pixelOf(gizmo->position());
        if (const std::string words(
                trimmed(view.shows(pixel) && !gizmo.onTiles() ? gizmo->name + ' ' + gizmo.caption() : ""));
            !words.empty())
            labels.emplace_back(pixel + Point(0, 20 * view.uiScale()), words);
        if (labels.size() > mostLabelled) {
            labels.clear();
            break;
        }
    }
    for (const auto& [pixel, words] : labels)
        gui::labelOverWorld(pixel, words);

    if (const AnyGizmo* selected = document.selection())
        gui::circleOverWorld(view.pixelOf((*selected)->position()), 20 * view.uiScale(), colours::text, 2);
    const AnyGizmo* hovered = controls.hovered();
    if (!hovered)
        return;
    const AnyGizmo& gizmo = *hovered;
    gui::circleOverWorld(view.pixelOf(gizmo->position()), 20 * view.uiScale(), colours::mutedText);
    ImGui::BeginTooltip();
    gui::text(gizmo->name.empty() ? gizmo.label() : fmt::format("{} ({})", gizmo->name, gizmo.kind().name));
    ImGui::Separator();
    for (const Parameter<Gizmo>& parameter : gizmo.kind().parameters)
        gui::valueLine(parameter, parameter.read(*gizmo));
    drawLiveValues(gizmo, document.state());
    ImGui::EndTooltip();
}

} // namespace manafield::app
