#include "lab/refill_report.hpp"

#include "core/colours.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

std::string threeDigits(double value) {
    return value >= 100 ? withSeparators(static_cast<std::uint64_t>(std::llround(value)))
                        : fmt::format("{:.3g}", value);
}

std::string describe(const Spread& spread, std::string_view unit) {
    std::string words = threeDigits(spread.mean().value_or(0));
    if (const std::optional<double> deviation = spread.deviation(); deviation > 0)
        words += *deviation >= 10 ? fmt::format(" ± {:.0f}", *deviation) : fmt::format(" ± {:.2g}", *deviation);
    words += fmt::format(" {}", unit);
    if (spread.values.size() < spread.tried)
        words +=
            fmt::format(", but never at {} of {} sites", spread.tried - spread.values.size(), spread.tried);
    return words;
}

} // namespace

std::vector<std::pair<std::string, std::string>> figuresOf(const Refill& refill) {
    std::vector<std::pair<std::string, std::string>> figures{
        {"evenness",
         fmt::format("{:.2f}, with {} particles", refill.evenness, withSeparators(refill.particles))}};
    if (refill.count.tried == 0)
        return figures;
    const auto level = [&](const Spread& times) {
        return times.mean() ? describe(times, "s")
                            : fmt::format("not reached in {:g} s", refill.trial.patience);
    };
    figures.insert(figures.begin(),
                   {{"half full", level(refill.half)},
                    {"90% full", level(refill.ninety)},
                    {"drain rate", (refill.drainSteady || refill.drain.mean() == 0 ? "" : "under ") +
                                       describe(refill.drain, "per s")},
                    {"disc holds", describe(refill.count, "particles")}});
    return figures;
}

std::vector<std::string> remarksOf(const Refill& refill) {
    std::vector<std::string> remarks;
    if (refill.count.tried == 0)
        remarks.push_back(fmt::format("A disc of radius {:g} holds too few particles to time its refill.",
                                      refill.trial.radius));
    if (!refill.settled)
        remarks.emplace_back("The field never stopped changing, so the figures are of one moment of it.");
    if (refill.mixedTerrain)
        remarks.emplace_back(
            refill.trial.terrain.empty()
                ? "The discs lie on several terrains, so the means may fit no place. Measure each by itself."
                : "Some discs reach into other terrain. A smaller radius may fit into this one.");
    if (refill.crowdedFrom)
        remarks.push_back(fmt::format("The field is crowded: more strength than {:.3g} changes nothing.",
                                      *refill.crowdedFrom));
    if (const double share = refill.count.mean().value_or(0) / static_cast<double>(refill.particles);
        share > 0.05 && refill.trial.terrain.empty() && !refill.excerpt)
        remarks.push_back(fmt::format("The disc holds {:.0f}% of all the particles. Unless new ones are born, "
                                      "it refills only to about {:.0f}%.",
                                      100 * share, 100 * (1 - share)));
    if (refill.excerpt)
        remarks.push_back(fmt::format("It needed only {:.0f} x {:.0f} units of the world. The evenness and the "
                                      "particles are of that part.",
                                      refill.excerpt->x, refill.excerpt->y));
    if (refill.count.mean().value_or(10) < 10)
        remarks.emplace_back("So few particles in a disc make the figures rough. A larger radius would help.");
    return remarks;
}

std::vector<Point> meanCurveOf(const Refill& refill) {
    // Only as far as most of the sites were followed, and no slow last tenth may squeeze the rest flat.
    std::vector<double> ends;
    for (const std::vector<Point>& curve : refill.curves)
        ends.push_back(curve.back().x);
    std::sort(ends.begin(), ends.end());
    const double end =
        ends.empty() ? 0 : std::min(ends[ends.size() / 2], 15 * refill.half.mean().value_or(ends.back()));
    constexpr int samples = 200;
    std::vector<Point> mean;
    for (int i = 0; i <= samples && end > 0; ++i) {
        Point& point = mean.emplace_back(end * std::pow(1.0 * i / samples, 2), 0); // closer where it is steep
        for (const std::vector<Point>& curve : refill.curves) {
            const auto after = std::partition_point(curve.begin() + 1, curve.end() - 1,
                                                    [&](Point at) { return at.x < point.x; });
            const double along = std::min((point.x - after[-1].x) / (after->x - after[-1].x), 1.0);
            point.y += std::lerp(after[-1].y, after->y, along) / static_cast<double>(refill.curves.size());
        }
    }
    return mean;
}

chart::LineChart chartOf(std::span<const Refill> terrains) {
    chart::LineChart chart{
        fmt::format("refill of radius {:g} (%)", terrains.front().trial.radius), "time (s)", {{0, 1e-9}}};
    for (const Refill& refill : terrains) {
        std::vector<Point> curve = meanCurveOf(refill);
        for (Point& point : curve)
            point.y = 100 * std::min(point.y, 1.0);
        if (curve.empty())
            continue;
        chart.x.ends.high = std::max(chart.x.ends.high, curve.back().x);
        chart.series.push_back(
            {refill.trial.terrain,
             colours::fromHex(colours::palette.at(chart.series.size() % colours::palette.size())),
             std::move(curve)});
    }
    chart.y.ends.high = 100;
    return chart;
}

chart::LineChart chartOf(const Refill& refill) {
    const std::vector<Point> mean = meanCurveOf(refill);
    const auto inPercent = [&](std::vector<Point> points) {
        std::erase_if(points, [&](Point point) { return point.x > mean.back().x; });
        for (Point& point : points)
            point.y = 100 * std::min(point.y, 1.0);
        return points;
    };
    chart::LineChart chart{fmt::format("refill of radius {:g} (%)", refill.trial.radius),
                           "time (s)",
                           {{0, mean.empty() ? 1 : mean.back().x}}};
    for (const std::vector<Point>& curve : refill.curves)
        chart.series.push_back(
            {chart.series.empty() ? "each site" : "", 0.6f * colours::mutedText, inPercent(curve)});
    chart.series.push_back({"mean", colours::amber, inPercent(mean)});
    chart.y.ends.high = 100;
    return chart;
}

} // namespace manafield
