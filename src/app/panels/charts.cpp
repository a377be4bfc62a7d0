// The legend and the plots, at the right of the window.
#include "app/gui/gui_canvas.hpp"
#include "app/panels/panel.hpp"

namespace manafield::app {

namespace {

/// In pixels of an ordinary display.
void drawBox(const char* name, glm::vec2 topLeft, glm::vec2 size,
             const std::function<void(chart::Canvas&)>& draw) {
    ImGui::SetNextWindowPos({gui::scaled(topLeft.x), gui::scaled(topLeft.y)});
    ImGui::SetNextWindowSize({gui::scaled(size.x), gui::scaled(size.y)});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    gui::Canvas canvas(ImGui::GetWindowPos());
    draw(canvas);
    ImGui::End();
}

} // namespace

void drawCharts(const Frame& frame) {
    const glm::vec2 display =
        glm::vec2(ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y) / gui::scaled(1);
    const glm::vec2 legend = frame.snapshot.map.legendSize();
    if (legend.y > 0)
        drawBox("panel legend", display - legend, legend, [&](chart::Canvas& canvas) {
            frame.snapshot.map.drawLegend(canvas, {0, 0});
        });
    if (frame.charts.empty())
        return;

    constexpr float padding = 8;
    const auto count = static_cast<float>(frame.charts.size());
    const glm::vec2 each(std::clamp(display.x / 4, legend.x, 340.0f),
                         std::clamp((display.y - legend.y - padding) / count, 70.0f, 125.0f));
    drawBox("panel plots", {display.x - each.x, 0}, {each.x, count * each.y + padding},
            [&](chart::Canvas& canvas) {
                glm::vec2 corner(padding);
                for (const chart::LineChart& plot : frame.charts) {
                    plot.draw(canvas, {corner, corner + each - glm::vec2(2 * padding, padding)});
                    corner.y += each.y;
                }
            });
}

} // namespace manafield::app
