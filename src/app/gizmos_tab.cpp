// The inspector, the list of all gizmos, and each kind's defaults.
#include "app/panel.hpp"
#include "app/parameter_row.hpp"
#include "app/widgets.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

void drawName(Session& session, const AnyGizmo& gizmo) {
    rowLabel("name", "Shown beside it, and in plots and logs.");
    if (const auto name = gui::editText("##name", gizmo.label(), gizmo->name); name && !session.escaped)
        session.edit(RenameGizmo{gizmo->id, std::string(trimmed(*name))}, "rename");
}

void drawParameters(Session& session, const AnyGizmo& gizmo) {
    const Scene& scene = session.scene();
    const AnyGizmo standard = scene.newGizmo(gizmo.kind(), gizmo->position(), gizmo->polarity);
    for (const Parameters<Gizmo> table : {{gizmo.kind().parameters}, commonGizmoParameters()})
        for (const Parameter<Gizmo>& parameter : table) {
            ParameterRow row{parameter, parameter.get(*gizmo), parameter.get(*standard)};
            if (parameter.key == "x" || parameter.key == "y") {
                row.slider = {0, 0.999 * (parameter.key == "x" ? scene.world.width : scene.world.height)};
                row.scale = SliderScale::linear;
            }
            if (const std::optional<double> value = row.draw(session))
                session.edit(SetGizmo{gizmo->id, std::string(parameter.key), *value},
                             std::string(parameter.key));
        }
}

void drawInspector(Session& session, const AnyGizmo& gizmo) {
    const GizmoTool tool = GizmoTool::of(gizmo);
    ImGui::PushID(static_cast<int>(gizmo->id));
    gui::text(tool.label());
    gui::tooltip(gizmo.kind().help);
    drawName(session, gizmo);
    drawParameters(session, gizmo);
    gui::ButtonLine button(4);
    if (button("Duplicate", session.withKey("Place a copy beside it", "duplicate")))
        session.perform(action("duplicate"));
    if (button("Delete", session.withKey("Delete it", "delete")))
        session.perform(action("delete"));
    if (button("Delete all", "Delete every " + tool.label()))
        deleteAll(session, tool);
    if (button("As default", fmt::format("Give each new {} these values", gizmo.kind().name)))
        for (const Parameter<Gizmo>& parameter : gizmo.kind().parameters)
            if (parameter.key != "polarity")
                session.edit(SetDefault{tool.kind, std::string(parameter.key), parameter.get(*gizmo)},
                             "defaults");
    drawLiveValues(gizmo, session.state());
    ImGui::PopID();
}

void drawDefaults(Session& session, const GizmoKind& kind) {
    gui::text(fmt::format("Each new {} starts with", kind.name));
    const AnyGizmo pattern = session.scene().newGizmo(kind, {0, 0});
    const AnyGizmo standard(kind);
    for (const Parameter<Gizmo>& parameter : kind.parameters)
        if (parameter.key != "polarity") // that follows from the key
            if (const auto value =
                    ParameterRow{parameter, parameter.get(*pattern), parameter.get(*standard)}.draw(session))
                session.edit(SetDefault{&kind, std::string(parameter.key), *value}, "defaults");
}

void drawList(Session& session) {
    const std::vector<AnyGizmo>& gizmos = session.scene().gizmos;
    const std::size_t lines = std::min<std::size_t>(gizmos.size(), 6);
    gui::list("gizmos", gizmos.size(),
              ImGui::GetTextLineHeightWithSpacing() * (static_cast<float>(lines) + 0.4f), [&](std::size_t i) {
                  const AnyGizmo& gizmo = gizmos[i];
                  const AnyGizmo* selected = session.selection();
                  const bool chosen = selected && (*selected)->id == gizmo->id;
                  if (gui::selectable(gizmo.label(), chosen,
                                      gizmo.kind().polar() ? palette::of(gizmo->polarity) : palette::text)) {
                      session.select(chosen ? std::nullopt : std::optional(gizmo->id));
                      if (!chosen && session.camera.zoom > 1)
                          session.camera.centre = gizmo->position() / session.scene().world.size();
                  }
                  gui::textAtRight(fmt::format("{}at {:.0f}, {:.0f}",
                                               gizmo->name.empty() ? "" : GizmoTool::of(gizmo).label() + ' ',
                                               gizmo->x, gizmo->y),
                                   palette::mutedText);
              });
}

} // namespace

void deleteAll(Session& session, const GizmoTool& tool) {
    RemoveGizmos all;
    for (const AnyGizmo& gizmo : session.scene().gizmos)
        if (GizmoTool::of(gizmo) == tool)
            all.ids.push_back(gizmo->id);
    if (all.ids.empty())
        session.say(fmt::format("There is no {} to delete. Press {} alone to place one.", tool.label(),
                                session.settings.keys[tool.name()].label()));
    else
        session.edit(all, "delete every " + tool.label());
}

void drawGizmosTab(Session& session) {
    const AnyGizmo* selected = session.selection();
    if (!session.scene().gizmos.empty())
        drawList(session);
    if (selected)
        drawInspector(session, *selected);
    else if (const auto* tool = std::get_if<GizmoTool>(&session.tool))
        drawDefaults(session, *tool->kind);
    else
        gui::paragraph("Click a gizmo to change it, or choose a kind above to set what new ones start with.");
}

} // namespace manafield::app
