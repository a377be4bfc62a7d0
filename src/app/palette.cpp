#include "app/gui.hpp"
#include "app/panel.hpp"
#include "app/shortcuts.hpp"

#include <fmt/format.h>

#include <numbers>

namespace manafield::app {

namespace {

void drawSketch(const Sketch& sketch, ImVec2 centre) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float scale = gui::scaled(0.9f);
    const auto pixelOf = [&](glm::vec2 offset) {
        return ImVec2(centre.x + offset.x * scale, centre.y + offset.y * scale);
    };
    for (const Mark& mark : sketch.marks()) {
        if (mark.inWorld)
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

bool toolButton(const std::string& key, const Sketch& icon, bool chosen, const std::string& help) {
    const ImVec2 size(gui::scaled(41), gui::scaled(54));
    if (ImGui::GetItemRectMax().x + size.x + gui::scaled(5) <= ImGui::GetWindowContentRegionMax().x &&
        ImGui::GetItemRectSize().y == size.y)
        ImGui::SameLine(0, gui::scaled(5));
    const bool pressed = gui::toggleButton("##" + help, chosen, size);
    gui::tooltip(help);
    const ImVec2 low = ImGui::GetItemRectMin();
    drawSketch(icon, {low.x + size.x / 2, low.y + gui::scaled(19)});
    ImGui::GetWindowDrawList()->AddText(
        {low.x + (size.x - ImGui::CalcTextSize(key.c_str()).x) / 2, low.y + gui::scaled(36)},
        gui::packed(palette::text), key.c_str());
    return pressed;
}

} // namespace

void drawPalette(Session& session) {
    Sketch particles;
    particles.pen(palette::positive);
    particles.dot({-6, 3}, 4);
    particles.pen(palette::negative);
    particles.dot({6, -3}, 4);
    if (toolButton("click", particles, !session.tool,
                   "Particles\nLeft click places a positive one, right click a negative one. Hold to paint, "
                   "with Shift to erase."))
        session.tool.reset();

    for (const GizmoTool& tool : gizmoTools()) {
        Sketch icon;
        Scene().newGizmo(*tool.kind, {0, 0}, tool.polarity)->draw(icon);
        const std::string key = keyLabel(tool.key());
        const std::string help =
            fmt::format("{0}\n{1}\n\nPress {2} to place one at the cursor, or choose it here and click. "
                        "Shift+{2} deletes the one at the cursor, and Ctrl+{2} all of them.",
                        tool.name(), tool.kind->help, key);
        if (toolButton(key, icon, session.tool == tool, help)) {
            session.tool = tool;
            session.say(
                fmt::format("Click in the world to place the {}. Esc goes back to particles.", tool.name()));
        }
    }
}

} // namespace manafield::app
