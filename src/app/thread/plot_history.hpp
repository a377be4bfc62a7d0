#pragma once

#include "chart/line_chart.hpp"
#include "sim/readings.hpp"
#include "sim/timeline.hpp"

namespace manafield::app {

/// The readings along the timeline, for the plots.
class PlotHistory {
public:
    /// Call after each step. Evenness is measured only while somebody is looking.
    void note(const Simulation& simulation, const Extent& extent, bool watched);
    /// Of the half minute up to a tick.
    std::vector<chart::LineChart> charts(Tick now, const State& state) const;

private:
    std::deque<std::pair<Tick, Readings>> samples_;
    Meter meter_{5000};
};

} // namespace manafield::app
