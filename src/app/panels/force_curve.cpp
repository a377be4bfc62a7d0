#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"

#include <fmt/format.h>

namespace manafield::app {

void drawForceCurve(const Rules& rules) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, gui::scaled(84));
    const ImVec2 high(low.x + size.x, low.y + size.y);
    const double furthest = chart::roundedUp(4 * rules.range);
    const double strongest = chart::roundedUp(rules.strength * std::max(rules.attraction, 1.0));
    const auto pixelOf = [&](double distance, double force) {
        return ImVec2(low.x + size.x * static_cast<float>(distance / furthest),
                      low.y + size.y * static_cast<float>(0.5 - 0.48 * force / strongest));
    };

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(low, high, gui::packed(colours::background, 0.8f), gui::scaled(4));
    canvas.AddRectFilled(pixelOf(0, 0), pixelOf(std::min(rules.annihilation, furthest), -strongest),
                         gui::packed(colours::warning, 0.2f));
    canvas.AddLine(pixelOf(0, 0), pixelOf(furthest, 0), gui::packed(colours::mutedText, 0.4f));
    const glm::vec3 pullColour(0.82f, 0.72f, 1.0f);
    for (const auto& [factor, colour] : {std::pair{1.0, colours::text}, {-rules.attraction, pullColour}}) {
        constexpr int segments = 80;
        for (int i = 0; i <= segments; ++i) {
            const double distance =
                furthest * std::pow(1.0 * i / segments, 2); // closer together where it bends
            canvas.PathLineTo(pixelOf(distance, factor * forceAt(rules, distance)));
        }
        canvas.PathStroke(gui::packed(colour), 0, gui::scaled(1.6f));
    }

    const auto label = [&](const std::string& words, float y, glm::vec3 colour) {
        canvas.AddText({high.x - gui::scaled(6) - ImGui::CalcTextSize(words.c_str()).x, y}, gui::packed(colour),
                       words.c_str());
    };
    const float line = ImGui::GetTextLineHeight();
    label(fmt::format("like particles repel, 0 to {:g} units/s", strongest), low.y + line / 5, colours::text);
    label(fmt::format("distance, 0 to {:g} units", furthest), low.y + size.y / 2 + 1, colours::mutedText);
    label("opposites attract", high.y - 1.2f * line, pullColour);

    ImGui::Dummy(size);
    const double pointed =
        furthest * static_cast<double>(std::clamp((ImGui::GetMousePos().x - low.x) / size.x, 0.0f, 1.0f));
    gui::tooltip(fmt::format("{:.3g} units apart, like particles repel at {:.3g} and opposite ones attract at "
                             "{:.3g} units/s.\nOpposite particles annihilate in the red band.",
                             pointed, forceAt(rules, pointed), rules.attraction * forceAt(rules, pointed)));
}

} // namespace manafield::app
