#include "lab/sweep_report.hpp"

#include "chart/grid_chart.hpp"
#include "chart/line_chart.hpp"
#include "core/colours.hpp"
#include "io/csv.hpp"

#include <fmt/format.h>

#include <charconv>

namespace manafield {

namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

std::string cell(std::optional<double> value) {
    return value ? fmt::format("{:.4g}", *value) : "";
}

std::string labelOf(const Variation& variation) {
    const Parameter<Rules>* rule = variation.key.starts_with("rules.")
                                       ? findParameter(ruleParameters(), variation.key.substr(6))
                                       : nullptr;
    return rule && !rule->unit.empty() ? fmt::format("{} ({})", variation.key, rule->unit) : variation.key;
}

std::vector<std::string> namesOf(const Variation& variation) {
    std::vector<std::string> names;
    for (const std::string& value : variation.values)
        names.push_back(plainNumber(value) ? chart::shortNumber(plainNumber(value).value_or(0)) : value);
    return names;
}

void drawLines(const Variation& variation, const std::map<std::size_t, Refill>& measured, double radius,
               chart::Canvas& canvas, chart::Area area) {
    std::vector<double> xs;
    for (const std::string& value : variation.values)
        if (const std::optional<double> number = plainNumber(value))
            xs.push_back(*number);
    chart::Axis x = chart::Axis::ofNames(namesOf(variation));
    if (const auto [low, high] = std::minmax_element(xs.begin(), xs.end());
        xs.size() == variation.values.size() && *low < *high)
        x = {{*low, *high}, *low > 0 && *high >= 30 * *low};

    chart::LineChart chart{fmt::format("refill time of radius {:g} (s)", radius),
                           labelOf(variation),
                           x,
                           {{"to 90%", colours::sky, {}, true}, {"to 50%", colours::amber, {}, true}},
                           {{1, 1}, true}};
    chart::Series crowded{"crowded: more strength changes nothing", colours::warning, {}, true};
    for (const auto& [point, refill] : measured) {
        const double at = x.names.empty() ? xs[point] : static_cast<double>(point);
        chart.series[0].points.emplace_back(at, refill.ninety.mean().value_or(missing));
        chart.series[1].points.emplace_back(at, refill.half.mean().value_or(missing));
        crowded.points.emplace_back(at, refill.crowdedFrom ? chart.series[1].points.back().y : missing);
    }
    if (std::any_of(measured.begin(), measured.end(), [](const auto& row) { return row.second.crowdedFrom; }))
        chart.series.push_back(crowded);
    if (std::any_of(measured.begin(), measured.end(),
                    [](const auto& row) { return !row.second.ninety.mean(); }))
        chart.series.push_back({"no point: not reached", colours::mutedText});
    for (chart::Series& series : chart.series)
        std::sort(series.points.begin(), series.points.end(), [](Point a, Point b) { return a.x < b.x; });
    chart.draw(canvas, area);
}

} // namespace

std::optional<double> plainNumber(std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() && std::isfinite(value)
               ? std::optional(value)
               : std::nullopt;
}

std::string textField(const std::string& text) {
    const bool formula = text.find_first_of("=+-@") == 0 && !plainNumber(text);
    return csvField(formula ? '\'' + text : text);
}

std::string sweepHeader(const SweepGrid& grid) {
    std::string header;
    for (const Variation& variation : grid.variations())
        header += csvField(variation.key) + ',';
    return header +
           "half_refill_s,half_refill_sd,ninety_refill_s,ninety_refill_sd,evenness,drain_per_s,drain_sd,"
           "particles,disc_count,settled,drain_steady,crowded\n";
}

std::string sweepRow(const SweepGrid& grid, std::size_t point, const Refill& refill) {
    std::string row;
    for (const std::string& value : grid.valuesAt(point))
        row += textField(value) + ',';
    return row + fmt::format("{},{},{},{},{},{},{},{},{},{},{},{}\n", cell(refill.half.mean()),
                             cell(refill.half.deviation()), cell(refill.ninety.mean()),
                             cell(refill.ninety.deviation()), cell(refill.evenness), cell(refill.drain.mean()),
                             cell(refill.drain.deviation()), refill.particles, cell(refill.count.mean()),
                             refill.settled, refill.drainSteady, refill.crowdedFrom.has_value());
}

void drawSweep(const SweepGrid& grid, const std::map<std::size_t, Refill>& measured, double radius,
               chart::Canvas& canvas, chart::Area area) {
    const std::vector<Variation>& keys = grid.variations();
    if (keys.size() == 1)
        return drawLines(keys[0], measured, radius, canvas, area);
    chart::GridChart chart{fmt::format("time to half refill radius {:g} (s)", radius),
                           "",
                           labelOf(keys[0]),
                           labelOf(keys[1]),
                           namesOf(keys[0]),
                           namesOf(keys[1]),
                           std::vector<chart::GridChart::Cell>(grid.size())};
    for (const auto& [point, refill] : measured) {
        const std::optional<double> seconds = refill.half.mean();
        chart.cells[point] = {seconds.value_or(missing),
                              (seconds                   ? chart::shortNumber(toDigits(*seconds, 2))
                               : refill.count.tried == 0 ? "empty"
                                                         : '>' + chart::shortNumber(refill.trial.patience)) +
                                  (refill.crowdedFrom ? "*" : "")};
        if (refill.crowdedFrom)
            chart.footnote = "* crowded: more strength changes nothing";
    }
    chart.draw(canvas, area);
}

} // namespace manafield
