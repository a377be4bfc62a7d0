#include "app/thread/plot_history.hpp"

#include "core/colours.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

constexpr Tick ticksPerSample = 10;
constexpr std::size_t samplesShown = 180;
constexpr std::size_t mostLinesPerKind = 6;

using Samples = std::vector<const Readings*>;

template <class Value>
chart::Series seriesOf(std::string name, glm::vec3 colour, const Samples& samples, Value value) {
    chart::Series series{std::move(name), colour};
    for (std::size_t i = 0; i < samples.size(); ++i)
        series.points.emplace_back(samples[i]->time, value(i));
    return series;
}

void addGizmoCharts(std::vector<chart::LineChart>& charts, const Samples& samples, const State& state) {
    for (const GizmoKind& kind : gizmoKinds()) {
        std::vector<chart::Series> lines;
        for (const AnyGizmo& gizmo : state.scene.gizmos) {
            if (&gizmo.kind() != &kind || kind.readings.empty() || lines.size() == mostLinesPerKind)
                continue;
            lines.push_back(
                seriesOf(gizmo.label(), chart::seriesColour(lines.size()), samples, [&](std::size_t i) {
                    for (const GizmoReading& reading : samples[i]->gizmos)
                        if (reading.id == gizmo->id)
                            return reading.value;
                    return std::numeric_limits<double>::quiet_NaN();
                }));
        }
        if (lines.empty())
            continue;
        const ParameterInfo& value = *findParameter<Gizmo>(kind.live, kind.readings.front());
        charts.push_back(
            {fmt::format("{} {} ({})", kind.name, value.key, value.unit.empty() ? "1 is full" : value.unit),
             charts.front().xLabel, charts.front().x, lines});
    }
}

} // namespace

void PlotHistory::note(const Simulation& simulation, const Extent& extent, bool watched) {
    while (!samples_.empty() && samples_.back().first >= extent.now)
        samples_.pop_back();
    if (extent.now % ticksPerSample != 0)
        return;
    Readings readings = watched ? meter_.read(simulation) : readingsOf(simulation.state());
    std::map<const GizmoKind*, std::size_t> lines;
    std::erase_if(readings.gizmos, [&](const GizmoReading& reading) {
        return reading.key != reading.kind->readings.front() || ++lines[reading.kind] > mostLinesPerKind;
    });
    readings.gizmos.shrink_to_fit();
    samples_.emplace_back(extent.now, std::move(readings));
    while (samples_.front().first + samplesShown * ticksPerSample < extent.first)
        samples_.pop_front();
}

std::vector<chart::LineChart> PlotHistory::charts(Tick now, const State& state) const {
    // Back as far as it is one unbroken run.
    Samples samples;
    for (auto at = samples_.rbegin(); at != samples_.rend() && samples.size() < samplesShown; ++at)
        if (at->first <= now && at->second.step + (now - at->first) == state.step)
            samples.push_back(&at->second);
        else if (at->first <= now)
            break;
    std::reverse(samples.begin(), samples.end());

    const double span = samplesShown * ticksPerSample * state.scene.rules.timestep;
    const double from =
        std::min(std::max(state.time - span, 0.0), samples.empty() ? state.time : samples.front()->time);
    const auto chartOf = [&](std::string title, std::vector<chart::Series> series) {
        return chart::LineChart{
            std::move(title), "time (s)", {{from, std::max(from + span, state.time)}}, std::move(series)};
    };
    const auto rateOf = [&](std::uint64_t Readings::*total) {
        return [&, total](std::size_t i) {
            const Readings& before = *samples[i - std::min<std::size_t>(i, 3)];
            const double more = static_cast<double>(samples[i]->*total) - static_cast<double>(before.*total);
            return std::max(more, 0.0) / (samples[i]->time - before.time);
        };
    };
    std::vector<chart::Series> counts;
    for (const Polarity polarity : state.scene.rules.polarities.all()) {
        const PolarityRow& row = state.scene.rules.polarities[polarity];
        counts.push_back(seriesOf(row.name, row.colour, samples,
                                  [&](std::size_t i) { return samples[i]->census[polarity]; }));
    }
    std::vector<chart::LineChart> charts{
        chartOf("particles", std::move(counts)),
        chartOf("particles per s",
                {seriesOf("births", chart::seriesColour(2), samples, rateOf(&Readings::created)),
                 seriesOf("deaths", colours::warning, samples, rateOf(&Readings::removed))}),
        chartOf("evenness (1 is random, 2.15 a lattice)",
                {seriesOf("", colours::text, samples, [&](std::size_t i) { return samples[i]->evenness; })})};
    charts.back().y.ends.high = 2.2;
    addGizmoCharts(charts, samples, state);
    return charts;
}

} // namespace manafield::app
