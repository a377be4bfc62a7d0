// The inspector, the list of all gizmos, and each kind's defaults.
#include "app/gui/parameter_row.hpp"
#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

bool followsTheBrush(const GizmoKind& kind, const Parameter<Gizmo>& parameter) {
    return kind.polar() && isFor<&Gizmo::polarity>(parameter);
}

void drawParameters(Document& document, const AnyGizmo& gizmo) {
    const Torus world = document.scene().world;
    const PolarityTable polarities = document.scene().rules.polarities;
    const AnyGizmo standard =
        document.scene().newGizmo(gizmo.kind(), gizmo->position(), polarities.find(gizmo->polarity));
    const Parameters<Gizmo> common = commonGizmoParameters();
    for (const Parameters<Gizmo> table :
         {common.first(1), {gizmo.kind().parameters}, common.subspan(1)}) // the name first
        for (const Parameter<Gizmo>& parameter : table) {
            ParameterRow row = rowFor(parameter, *gizmo, *standard, &polarities);
            if (const bool across = isFor<&Gizmo::x>(parameter); across || isFor<&Gizmo::y>(parameter)) {
                row.slider = {0, 0.999 * (across ? world.width : world.height)};
                row.scale = SliderScale::linear;
            }
            if (const std::optional<Value> value = row.draw(document.status()))
                document.edit(SetGizmo{gizmo->id, std::string(parameter.key), *value},
                              std::string(parameter.key));
        }
}

void drawInspector(Editor& editor, const AnyGizmo& gizmo) {
    const GizmoSort sort = GizmoSort::of(gizmo);
    ImGui::PushID(static_cast<int>(gizmo->id));
    gui::text(sort.label());
    gui::tooltip(gizmo.kind().help);
    drawParameters(editor.document, gizmo);
    gui::ButtonLine button(4);
    if (button("Duplicate", editor.settings.keys.withKey("Place a copy beside it", "duplicate")))
        action("duplicate").perform(editor);
    if (button("Delete", editor.settings.keys.withKey("Delete it", "delete")))
        action("delete").perform(editor);
    if (button("Delete all", "Delete every " + sort.label()))
        deleteAll(editor, sort);
    if (button("As default", fmt::format("Give each new {} these values", gizmo.kind().name)))
        for (const Parameter<Gizmo>& parameter : gizmo.kind().parameters)
            if (!followsTheBrush(gizmo.kind(), parameter))
                editor.document.edit(SetDefault{sort.kind, std::string(parameter.key), parameter.read(*gizmo)},
                                     "defaults");
    drawLiveValues(gizmo, editor.document.state());
    ImGui::PopID();
}

void drawDefaults(Editor& editor, const GizmoKind& kind) {
    gui::text(fmt::format("Each new {} starts with", kind.name));
    const AnyGizmo pattern = editor.document.scene().newGizmo(kind, {0, 0});
    const AnyGizmo standard(kind);
    for (const Parameter<Gizmo>& parameter : kind.parameters)
        if (!followsTheBrush(kind, parameter))
            if (const auto value =
                    rowFor(parameter, *pattern, *standard, &editor.polarities()).draw(editor.status))
                editor.document.edit(SetDefault{&kind, std::string(parameter.key), *value}, "defaults");
}

void drawList(Editor& editor) {
    const std::vector<AnyGizmo>& gizmos = editor.document.scene().gizmos;
    const std::size_t lines = std::min<std::size_t>(gizmos.size(), 6);
    gui::list("gizmos", gizmos.size(),
              ImGui::GetTextLineHeightWithSpacing() * (static_cast<float>(lines) + 0.4f), [&](std::size_t i) {
                  const AnyGizmo& gizmo = gizmos[i];
                  const AnyGizmo* selected = editor.document.selection();
                  const bool chosen = selected && (*selected)->id == gizmo->id;
                  if (gui::selectable(gizmo.label(), chosen,
                                      gizmo.kind().polar() ? gizmo->polarityIn(editor.polarities()).colour
                                                           : colours::text)) {
                      editor.select(chosen ? std::nullopt : std::optional(gizmo->id));
                      if (!chosen && editor.document.view().camera.zoom > 1)
                          editor.document.view().camera.centre =
                              gizmo->position() / editor.document.scene().world.size();
                  }
                  gui::textAtRight(fmt::format("{}at {:.0f}, {:.0f}",
                                               gizmo->name.empty() ? "" : GizmoSort::of(gizmo).label() + ' ',
                                               gizmo->x, gizmo->y),
                                   colours::mutedText);
              });
}

} // namespace

void drawGizmosTab(Editor& editor) {
    const AnyGizmo* selected = editor.document.selection();
    if (!editor.document.scene().gizmos.empty())
        drawList(editor);
    if (selected)
        drawInspector(editor, AnyGizmo(*selected)); // a copy, because its edits replace the one in the scene
    else if (const auto* tool = std::get_if<GizmoTool>(&editor.ui.tool))
        drawDefaults(editor, *tool->kind);
    else
        gui::paragraph("Click a gizmo to change it, or choose a kind above to set what new ones start with.");
}

} // namespace manafield::app
