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
    /// The particles in a cell that count as the top of a scale.
    double topCount() const;
    void paintHeat(HeatMap kind, double cellArea);
    /// In the colour of the polarities that lead in each cell. `planes` have four polarities each.
    void paintPolarities(const PolarityTable& table, std::span<const std::vector<glm::vec4>> planes);
    void paint(std::size_t cell, glm::vec3 colour);

    glm::ivec2 cells_{0};
    /// Per cell: the particles of the first polarity and of the others, and their summed velocity.
    std::vector<glm::vec4> sums_;
    Image heat_;
    std::optional<chart::ColourScale> scale_;
    /// The names and colours of the polarities, if the heat map shows those.
    std::vector<std::pair<std::string, glm::vec3>> keys_;
    double topSpeed_ = 0;
};

} // namespace manafield
