#pragma once

#include "chart/colour_scale.hpp"

namespace manafield::chart {

/// A heat map of positive values over two lists of names.
struct GridChart {
    struct Cell {
        /// Grey if NaN.
        double value = std::numeric_limits<double>::quiet_NaN();
        /// Shown where there is room.
        std::string words{};
    };

    std::string title;
    std::string footnote;
    std::string xLabel;
    std::string yLabel;
    std::vector<std::string> columns;
    std::vector<std::string> rows;
    /// Column by column, each from the bottom.
    std::vector<Cell> cells;

    void draw(Canvas& canvas, Area area) const;
};

} // namespace manafield::chart
