// The world's size, its grain, and the fills.
#include "app/gui/parameter_row.hpp"
#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"
#include "platform/file.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

void drawSize(Editor& editor) {
    const auto resize = [&](const Torus& world) {
        editor.document.edit(ResizeWorld{world},
                             world.wraps == editor.document.world().wraps ? "world size" : "world edges");
    };
    for (const Parameter<Torus>& side : worldParameters())
        if (const auto value = rowFor(side, editor.document.world(), Torus()).draw(editor.status)) {
            Torus world = editor.document.world();
            side.write(world, *value);
            resize(world);
        }
    gui::ButtonLine button(3);
    if (button("Fit to window",
               "Make the world the window's size, at one unit a pixel. What it holds stretches with it.")) {
        const Point size = glm::round(Point(editor.view().framebuffer()) / double{editor.view().uiScale()});
        resize({size.x, size.y, editor.document.world().tile, editor.document.world().wraps});
        editor.document.view().camera = {};
    }
    if (button("Coarser",
               "The same scene with half the particles. Strength, limit and rates are scaled to suit."))
        editor.document.edit(ChangeGrain{0.5}, "coarser");
    if (button("Finer",
               "The same scene with twice the particles. Strength, limit and rates are scaled to suit."))
        editor.document.edit(ChangeGrain{2}, "finer");
}

bool hasOwnPolarities(const Fill& fill) {
    return fill.shape == Shape::table && fill.table && !fill.table->polarities.empty();
}

std::string describe(const Fill& fill, const Scene& scene) {
    const PolarityTable& table = scene.rules.polarities;
    if (fill.shape == Shape::terrain)
        return "terrain: each tile at its level";
    const std::string_view shape = shapeNames.at(static_cast<std::size_t>(fill.shape));

    return fmt::format("{}: {} {}", shape, withSeparators(fill.size()),
                       hasOwnPolarities(fill)  ? "as listed"
                       : fill.polarity.empty() ? table[Polarity::first].name
                                               : fill.polarity);
}

void drawFillList(Editor& editor) {
    const std::vector<Fill>& fills = editor.document.scene().fills;
    std::optional<SetFills> rest;
    const auto lines = static_cast<float>(std::min<std::size_t>(fills.size(), 4));
    gui::list("fills", fills.size(), ImGui::GetTextLineHeightWithSpacing() * (lines + 0.4f),
              [&](std::size_t i) {
                  gui::text(describe(fills[i], editor.document.scene()));
                  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - gui::scaled(112));
                  const bool copied = ImGui::SmallButton("Copy");
                  gui::tooltip("Put its values below, to change them and add another");
                  if (copied)
                      editor.files.draftFill = fills[i];
                  ImGui::SameLine();
                  if (ImGui::SmallButton("Remove")) {
                      rest = {fills};
                      rest->fills.erase(rest->fills.begin() + static_cast<std::ptrdiff_t>(i));
                  }
                  gui::tooltip("Leave it out of a restart. The particles that are here now stay.");
              });
    if (rest)
        editor.document.edit(*rest, "remove fill");
}

void drawFile(Editor& editor) {
    const Fill& fill = editor.files.draftFill;
    if (fill.shape == Shape::table)
        rowLabel("table", "A CSV file with the columns x and y, and perhaps vx, vy and polarity. You can also "
                          "drop one on the window.");
    else
        rowLabel("picture", "Its brightness is the density. You can also drop one on the window.");
    const std::string name =
        fill.path().empty() ? "Choose..." : utf8Of(std::filesystem::path(fill.path()).filename());
    if (gui::button(name + "###file", {-1, 0}))
        editor.files.ask(fill.shape == Shape::table ? FilePurpose::table : FilePurpose::picture);
}

void drawDraft(Editor& editor) {
    Fill& fill = editor.files.draftFill;
    const Torus& world = editor.document.scene().world;
    if (const auto shape = choiceRow("shape", "Where the new particles go.", shapeNames,
                                     static_cast<std::size_t>(fill.shape))) {
        fill.shape = static_cast<Shape>(*shape);
        fill.width = fill.height = std::nullopt;
    }
    if (!fill.points)
        fill.points = Fill::ofPoints({world.size() / 2.0}, fill.polarity).points;

    if (fill.polarity != polarity_words::mixed && !editor.polarities().find(fill.polarity))
        fill.polarity = editor.polarities()[Polarity::first].name;

    const Fill shown = fill.resolvedIn(world);
    const Fill standard = Fill{.shape = fill.shape,
                               .count = 1000,
                               .polarity = editor.polarities()[Polarity::first].name,
                               .picture = fill.picture}
                              .resolvedIn(world);
    for (const Parameter<Fill>& parameter : fillParameters(fill.shape)) {
        constexpr std::size_t mostTyped = 200;
        if (isFor<&Fill::shape>(parameter) || (isFor<&Fill::polarity>(parameter) && hasOwnPolarities(fill)) ||
            (isFor<&Fill::points>(parameter) && fill.points->size() > mostTyped))
            continue;
        ParameterRow row = rowFor(parameter, shown, standard, &editor.polarities());
        if (row.slider.high == 0) // a length
            row.slider.high =
                isFor<&Fill::x>(parameter) || isFor<&Fill::width>(parameter) ? world.width : world.height;
        if (const std::optional<Value> value = row.draw(editor.status))
            parameter.write(fill, *value);
    }
    const bool needsFile = fill.shape == Shape::image || fill.shape == Shape::table;
    if (needsFile)
        drawFile(editor);

    ImGui::BeginDisabled(needsFile && fill.path().empty());
    if (gui::button("Add", {-1, 0}))
        editor.document.edit(AddFill{fill}, "add fill");
    gui::tooltip("Pour these particles in now, and again at each restart");
    ImGui::EndDisabled();
}

} // namespace

void drawWorldTab(Editor& editor) {
    drawSize(editor);
    gui::heading("Terrain");
    ImGui::PushID("terrain");
    drawTerrains(editor);
    ImGui::PopID();
    gui::heading("Add particles");
    ImGui::PushID("fill");
    drawDraft(editor);
    ImGui::PopID();
    if (!editor.document.scene().fills.empty()) {
        gui::heading("A restart begins with");
        drawFillList(editor);
    }
}

} // namespace manafield::app
