#pragma once

#include "app/gui/gui.hpp"
#include "chart/canvas.hpp"

namespace manafield::app::gui {

/// Draws charts into the current window.
class Canvas final : public chart::Canvas {
public:
    explicit Canvas(ImVec2 origin) : origin_(origin) {}

    void box(chart::Area area, glm::vec4 colour) override {
        list_.AddRectFilled(pixelOf(area.low), pixelOf(area.high), packed(colour, colour.a));
    }

    void line(std::span<const glm::vec2> points, glm::vec4 colour, float width) override {
        for (const glm::vec2 point : points)
            list_.PathLineTo(pixelOf(point));
        list_.PathStroke(packed(colour, colour.a), 0, scaled(width));
    }

    float widthOf(const std::string& words) const override {
        return ImGui::CalcTextSize(words.c_str()).x / scaled(1);
    }

private:
    void write(glm::vec2 topLeft, const std::string& words, glm::vec4 colour) override {
        list_.AddText(pixelOf(topLeft), packed(colour, colour.a), words.c_str());
    }

    ImVec2 pixelOf(glm::vec2 point) const { return {origin_.x + scaled(point.x), origin_.y + scaled(point.y)}; }

    ImVec2 origin_;
    ImDrawList& list_ = *ImGui::GetWindowDrawList();
};

} // namespace manafield::app::gui
