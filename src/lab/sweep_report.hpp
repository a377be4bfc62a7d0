// A sweep as a table and as a chart.
#pragma once

#include "chart/canvas.hpp"
#include "lab/refill.hpp"
#include "lab/sweep_grid.hpp"

#include <map>

namespace manafield {

/// Each with its line end.
std::string sweepHeader(const SweepGrid& grid);
std::string sweepRow(const SweepGrid& grid, std::size_t point, const Refill& refill);

/// Lines for one key, and a heat map for two. Points that were not measured are left out.
void drawSweep(const SweepGrid& grid, const std::map<std::size_t, Refill>& measured, double radius,
               chart::Canvas& canvas, chart::Area area);

/// Empty unless the text is a finite number.
std::optional<double> plainNumber(std::string_view text);
/// A CSV field that no spreadsheet takes for a formula.
std::string textField(const std::string& text);

} // namespace manafield
