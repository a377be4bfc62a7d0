// A refill in words and as a chart, for the command line and the window alike.
#pragma once

#include "chart/line_chart.hpp"
#include "lab/refill.hpp"

namespace manafield {

/// Such as "half full" and "0.33 s +/- 0.02".
std::vector<std::pair<std::string, std::string>> figuresOf(const Refill& refill);
/// Whatever the figures should be read with.
std::vector<std::string> remarksOf(const Refill& refill);
/// The mean over the sites, as seconds and the share of the earlier count. A site stays at its last count.
std::vector<Point> meanCurveOf(const Refill& refill);
chart::LineChart chartOf(const Refill& refill);
/// The mean of each terrain.
chart::LineChart chartOf(std::span<const Refill> terrains);

} // namespace manafield
