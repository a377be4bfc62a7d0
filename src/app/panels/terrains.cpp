#include "app/gui/parameter_row.hpp"
#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"
#include <fmt/format.h>

namespace manafield::app {

namespace {

/// `change` edits a copy, and returns the terrain to go on painting with, or 0.
template <class Change>
void editTerrain(Editor& editor, const std::string& undoName, Change change) {
    editor.attempt([&] {
        SetTerrain edit{editor.document.scene().terrain};
        const TerrainId id = change(edit.terrain);
        if (editor.document.edit(edit, undoName))
            editor.ui.tool = id == 0 ? Tool(BrushTool()) : WallTool{edit.terrain[id].name};
    });
}

/// It begins at the field's mean density, so that its effect shows once a slider is moved.
TerrainId addTerrain(Terrain& terrain, const State& state) {
    std::size_t number = terrain.kinds().size() + 1;
    while (terrain.find(fmt::format("terrain {}", number)) != 0)
        ++number;
    const TerrainId id = terrain.add(fmt::format("terrain {}", number));
    terrain[id].level[Polarity::first] =
        toDigits(std::max(1e4 * static_cast<double>(state.census.total()) / state.scene.world.area(), 0.1), 2);
    terrain[id].recovery = 10;
    return id;
}

void drawTerrainButtons(Editor& editor) {
    constexpr std::size_t perLine = 4;
    const Terrain terrain = editor.document.scene().terrain;
    std::optional<gui::ButtonLine> button;
    const auto pressed = [&](std::size_t index, const std::string& label, std::string_view help, bool lit) {
        if (index % perLine == 0)
            button.emplace(perLine);
        return (*button)(label, help, lit);
    };
    for (const TerrainKind& kind : terrain.kinds()) {
        const TerrainId id = terrain.idOf(kind);
        ImGui::PushID(id);
        if (pressed(id - 1U, kind.name,
                    "Paint it with the left button, as wide as the brush. The right button erases terrain.",
                    id == editor.paintedTerrain()))
            editor.ui.tool = id == editor.paintedTerrain() ? Tool(BrushTool()) : WallTool{kind.name};
        ImGui::PopID();
        const ImVec2 high = ImGui::GetItemRectMax();
        ImGui::GetWindowDrawList()->AddRectFilled(
            {ImGui::GetItemRectMin().x, high.y - gui::scaled(3)}, high,
            gui::packed(0.7f * kind.colour / std::max({kind.colour.r, kind.colour.g, kind.colour.b, 0.05f})));
    }
    if (pressed(terrain.kinds().size(), "New",
                "Add a kind of terrain: land with its own density of particles, and its own flow", false)) {
        editTerrain(editor, "add a terrain",
                    [&](Terrain& copy) { return addTerrain(copy, editor.document.state()); });
        if (editor.paintedTerrain() != 0)
            editor.status.say("Drag in the world to paint it.");
    }
}

void drawTerrainKey(Editor& editor, const std::string& key, std::string_view name) {
    const TerrainId id = editor.paintedTerrain();
    const TerrainKey found = TerrainKey::find(editor.polarities(), key);
    const Value value = found.read(editor.document.scene().terrain[id]);
    ParameterRow row{found.parameter, value, found.parameter.numeric() ? found.read({}) : value};
    row.name = name;
    ImGui::PushID(key.c_str());
    if (const std::optional<Value> changed = row.draw(editor.status))
        editTerrain(editor, key, [&](Terrain& copy) {
            found.write(copy[id], *changed);
            return id;
        });
    ImGui::PopID();
}

} // namespace

void drawTerrains(Editor& editor) {
    drawTerrainButtons(editor);
    if (editor.paintedTerrain() == 0)
        return;
    const std::string name = editor.document.scene().terrain[editor.paintedTerrain()].name;
    ImGui::PushID(name.c_str()); // so that text which is still being typed cannot land in another terrain
    static constexpr ParameterInfo nameInfo{
        .key = "name", .help = "What a scene file and the library call it.", .type = ValueType::text};
    if (const std::optional<Value> typed = ParameterRow{nameInfo, name, name}.draw(editor.status))
        editTerrain(editor, "rename a terrain", [&](Terrain& copy) {
            return copy.rename(copy.named(name), std::get<std::string>(*typed));
        });
    for (const Polarity polarity : editor.polarities().all()) {
        const std::string of = editor.polarities()[polarity].name;
        drawTerrainKey(editor, "level." + of, of + " level");
    }
    for (const ParameterInfo& parameter : terrainParameters())
        drawTerrainKey(editor, std::string(parameter.key), parameter.key);
    if (gui::button("Remove this terrain", {-1, 0}))
        editTerrain(editor, "remove " + name, [&](Terrain& copy) {
            copy.remove(editor.paintedTerrain());
            return TerrainId{0};
        });
    ImGui::PopID();
}

} // namespace manafield::app
