#pragma once

#include "chart/canvas.hpp"

#include <filesystem>
#include <functional>

namespace manafield::chart {

/// A .png or an .svg, by the path's extension. `draw` is given the area inside the margins.
void writeChart(const std::filesystem::path& path, const std::function<void(Canvas&, Area)>& draw);

} // namespace manafield::chart
