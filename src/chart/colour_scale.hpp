#pragma once

#include "chart/axis.hpp"
#include "chart/canvas.hpp"

#include <glm/vec3.hpp>

namespace manafield::chart {

/// From dark to light; or from the negative colour through dark to the positive one.
enum class Ramp : std::uint8_t { rising, signs };

struct ColourScale {
    static constexpr float legendHeight = 2 * lineHeight + 16;

    /// It names the unit.
    std::string label;
    Axis axis;
    Ramp ramp = Ramp::rising;

    glm::vec3 colourOf(double value) const { return colourAt(axis.shareOf(value)); }
    glm::vec3 colourAt(float share) const;
    void drawLegend(Canvas& canvas, glm::vec2 topLeft, float width) const;
};

} // namespace manafield::chart
