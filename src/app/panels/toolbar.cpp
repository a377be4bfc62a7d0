#include "app/gui/parameter_row.hpp"
#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"

#include <fmt/format.h>

#include <numbers>

namespace manafield::app {

namespace {

void drawSketch(const Sketch& sketch, ImVec2 centre) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float scale = gui::scaled(0.82f);
    // What lies on tiles is centred by its extent.
    float left = 0;
    for (const Mark& mark : sketch.marks())
        left = std::min(left, mark.onTiles ? mark.from.x : 0);
    const auto pixelOf = [&](glm::vec2 offset) {
        offset.x -= left / 2;
        return ImVec2(centre.x + offset.x * scale, centre.y + offset.y * scale);
    };
    for (const Mark& mark : sketch.marks()) {
        if (mark.inWorld && !mark.onTiles)
            continue;
        const ImU32 fill = gui::packed(mark.fill, mark.fill.a);
        const float radius = mark.radius * scale;
        if (mark.from != mark.to) {
            canvas.AddLine(pixelOf(mark.from - 0.5f), pixelOf(mark.to - 0.5f), fill, 2 * radius);
        } else if (mark.gap > 0) {
            for (const float side : {-1.0f, 1.0f}) { // two convex halves, overlapping at the back
                canvas.PathLineTo(pixelOf(mark.from));
                canvas.PathArcTo(
                    pixelOf(mark.from), radius,
                    mark.gapDirection + std::min(side * mark.gap, side * (std::numbers::pi_v<float> + 0.3f)),
                    mark.gapDirection + std::max(side * mark.gap, side * (std::numbers::pi_v<float> + 0.3f)),
                    16);
                canvas.PathFillConvex(fill);
            }
        } else {
            canvas.AddCircleFilled(pixelOf(mark.from), radius, fill, 24);
            canvas.AddCircle(pixelOf(mark.from), radius, gui::packed(mark.outline, mark.outline.a), 24,
                             mark.outlineWidth * scale);
        }
    }
}

/// Buttons in rows that fill the panel's width.
class ToolGrid {
public:
    bool operator()(std::string_view name, const std::string& key, const Sketch& icon, bool chosen,
                    const std::string& help) {
        if (count_ % perRow != 0)
            ImGui::SameLine(0, gap_);
        ImGui::PushID(count_++);
        const bool pressed = gui::toggleButton("", chosen, size_);
        gui::identify(name);
        ImGui::PopID();
        gui::tooltip(help);
        const ImVec2 low = ImGui::GetItemRectMin();
        drawSketch(icon, {low.x + size_.x / 2, low.y + gui::scaled(key.empty() ? 22 : 16)});
        const std::string shown = ImGui::CalcTextSize(key.c_str()).x < size_.x ? key : "...";
        ImGui::GetWindowDrawList()->AddText(
            {low.x + (size_.x - ImGui::CalcTextSize(shown.c_str()).x) / 2, low.y + gui::scaled(29)},
            gui::packed(colours::mutedText), shown.c_str());
        return pressed;
    }

private:
    static constexpr int perRow = 8;
    int count_ = 0;
    float gap_ = gui::scaled(4);
    ImVec2 size_{(ImGui::GetContentRegionAvail().x + gap_) / perRow - gap_, gui::scaled(45)};
};

Sketch brushIcon(const Editor& editor) {
    Sketch icon;
    icon.pen(editor.polarities()[editor.polarityOf(Hand::left)].colour);
    icon.dot({-6, 3}, 4);
    icon.pen(editor.polarities()[editor.polarityOf(Hand::right)].colour);
    icon.dot({6, -3}, 4);
    return icon;
}

Sketch wallIcon() {
    Sketch icon;
    icon.pen(colours::mutedText);
    for (const float y : {-8.0f, 0.0f, 8.0f})
        icon.line({-12, y}, {12, y});
    for (const glm::vec2 joint : {glm::vec2(-11, -8), {0, -8}, {11, -8}, {-5.5f, 0}, {5.5f, 0}})
        icon.line(joint, joint + glm::vec2(0, 8));
    return icon;
}

Sketch eraserIcon() {
    Sketch icon;
    icon.pen(colours::text);
    constexpr std::array<glm::vec2, 5> corners{{{-11, 3}, {3, -10}, {11, -2}, {0, 9}, {-5, 9}}};
    for (std::size_t i = 0; i < corners.size(); ++i)
        icon.line(corners.at(i), corners.at((i + 1) % corners.size()));
    icon.line({-5, -2.5f}, {3, 5.5f});
    return icon;
}

} // namespace

void drawToolbar(Editor& editor) {
    ToolGrid button;
    if (button("brush", "", brushIcon(editor), std::holds_alternative<BrushTool>(editor.ui.tool),
               fmt::format("Brush\nA left click places one particle of {}, and a right click one of {}. Hold "
                           "or drag to paint.",
                           editor.polarities()[editor.polarityOf(Hand::left)].name,
                           editor.polarities()[editor.polarityOf(Hand::right)].name)))
        editor.ui.tool = BrushTool();
    if (button("eraser", "", eraserIcon(), std::holds_alternative<EraserTool>(editor.ui.tool),
               "Eraser\nErases the particles under the brush. With any tool, Shift+drag does the same."))
        editor.ui.tool = EraserTool();

    for (const GizmoTool& tool : gizmoTools()) {
        const GizmoSort sort = editor.sortOf(tool);
        AnyGizmo example(*tool.kind);
        example->polarity = sort.polarity;
        example->layOut();
        Sketch icon(Point(example.tiles().size() > 1 ? 9 : 18), {0, 0},
                    example->polarityIn(editor.polarities()).colour);
        example->draw(icon);
        const std::string key = editor.settings.keys[tool.name()].label();
        std::string help =
            fmt::format("{}\n{}\n\nChoose it here and click in the world.", sort.label(), tool.kind->help);
        if (!key.empty())
            help += fmt::format(" Or press {0} to place one at the cursor, Shift+{0} to delete that, and "
                                "Ctrl+{0} to delete all.",
                                key);
        const auto* chosen = std::get_if<GizmoTool>(&editor.ui.tool);
        if (button(sort.label(), key, icon, chosen && *chosen == tool, help)) {
            editor.ui.tool = tool;
            editor.select({});
            editor.ui.tab = Tab::gizmos;
            editor.status.say(fmt::format("Click in the world to place the {}.", sort.label()));
        }
    }
    if (button("walls", editor.settings.keys["wall_tool"].label(), wallIcon(),
               action("wall_tool").ticked(editor),
               "Walls\nThe left button paints them, tile by tile, and the right button erases them. The World "
               "tab paints terrain."))
        editor.ui.tool = WallTool();
    if (!editor.polarities().signsOnly())
        drawBrushPolarities(editor);
    drawSetting(editor, "brush_size");
    drawSetting(editor, "brush_flow");
}

} // namespace manafield::app
