#pragma once

#include "chart/axis.hpp"
#include "chart/canvas.hpp"
#include "core/particle.hpp"

namespace manafield::chart {

struct Series {
    std::string name;
    glm::vec3 colour;
    /// The line breaks at a y that is NaN.
    std::vector<Point> points{};
    bool dotted = false;
};

/// Colours that stay apart from each other on the dark background.
glm::vec3 seriesColour(std::size_t index);

struct LineChart {
    /// Both name their unit.
    std::string title;
    std::string xLabel;
    Axis x;
    std::vector<Series> series{};
    /// The y axis covers this and all the points.
    Axis y{{0, 1}};

    void draw(Canvas& canvas, Area area) const;
};

} // namespace manafield::chart
