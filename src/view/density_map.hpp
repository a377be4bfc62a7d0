#pragma once

#include "chart/colour_scale.hpp"
#include "io/image.hpp"
#include "sim/simulation.hpp"

namespace manafield {

/// The field's density and flow on a coarse grid, smoothed over about one particle spacing.
class DensityMap {
public:
    /// Empty, at no cost, if the overlays shows neither a heat map nor arrows.
    DensityMap(Simulation& simulation, const Overlays& overlays);

    /// RGBA, over the whole world. It has no pixels without a heat map.
    const Image& heat() const { return heat_; }
    /// The speed that an arrow of full length stands for; 0 without arrows.
    double topSpeed() const { return topSpeed_; }
    /// The mean velocity around a point, given as shares of the world.
    glm::vec2 flowAt(Point share) const;

    /// With its padding. The height is 0 if there is nothing to explain.
    glm::vec2 legendSize() const;
    void drawLegend(chart::Canvas& canvas, glm::vec2 topLeft) const;

private:
    void paintHeat(HeatMap kind, double cellArea);

    glm::ivec2 cells_{0};
    /// Per cell: positive and negative particles, and their summed velocity.
    std::vector<glm::vec4> sums_;
    Image heat_;
    std::optional<chart::ColourScale> scale_;
    double topSpeed_ = 0;
};

} // namespace manafield
