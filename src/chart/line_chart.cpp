#include "chart/line_chart.hpp"

#include "core/colours.hpp"

#include <utility>

namespace manafield::chart {

namespace {

const glm::vec4 muted(colours::mutedText, 1);
const glm::vec4 gridColour(colours::mutedText, 0.2f);

bool drawable(double value, const Axis& axis) {
    return std::isfinite(value) && (!axis.logarithmic || value > 0);
}

Axis covering(Axis axis, std::span<const Series> series) {
    for (const Series& each : series)
        for (const Point point : each.points)
            if (drawable(point.y, axis))
                axis.ends = {std::min(axis.ends.low, point.y), std::max(axis.ends.high, point.y)};
    axis.ends.high = roundedUp(axis.ends.high);
    if (axis.logarithmic)
        axis.ends.low = roundedUp(axis.ends.low / 2);
    return axis;
}

/// The title, then each series' name in its colour. Returns the y below them.
float drawHeading(const LineChart& chart, Canvas& canvas, Area area) {
    constexpr float gap = 10;
    canvas.text(area.low, chart.title, {colours::text, 1});
    glm::vec2 pen(area.low.x + canvas.widthOf(chart.title) + gap, area.low.y);
    for (const Series& series : chart.series) {
        if (series.name.empty())
            continue;
        if (pen.x + canvas.widthOf(series.name) > area.high.x && pen.x > area.low.x)
            pen = {area.low.x, pen.y + lineHeight};
        canvas.text(pen, series.name, {series.colour, 1});
        pen.x += canvas.widthOf(series.name) + gap;
    }
    return pen.y + lineHeight;
}

} // namespace

glm::vec3 seriesColour(std::size_t index) {
    static const std::array<glm::vec3, 6> colours{colours::amber,       colours::sky,
                                                  {0.55f, 0.95f, 0.7f}, {0.95f, 0.6f, 0.85f},
                                                  {1.0f, 0.93f, 0.55f}, {0.72f, 0.62f, 1.0f}};
    return colours.at(index % colours.size());
}

void LineChart::draw(Canvas& canvas, Area area) const {
    const bool roomy = area.size().y > 250; // otherwise the x label shares the line of its ticks
    const Area plot{{area.low.x + 42, drawHeading(*this, canvas, area) + 9},
                    {area.high.x - (roomy ? 16 : 4), area.high.y - (roomy ? 2.4f : 1.15f) * lineHeight}};
    const Axis height = covering(y, series);
    const auto pixelOf = [&](Point point) {
        return plot.low + plot.size() * glm::vec2(x.shareOf(point.x), 1 - height.shareOf(point.y));
    };

    canvas.box(plot, {colours::background, 1});
    for (const double tick : height.ticks(std::max(plot.size().y / (roomy ? 50 : 18), 2.0f))) {
        const glm::vec2 at = glm::round(pixelOf({x.ends.low, tick}));
        canvas.box({at, {plot.high.x, at.y + 1}}, gridColour);
        canvas.text({at.x - 5, at.y}, shortNumber(tick), muted, {1, 0.5f});
    }
    const float ticksEnd = roomy ? area.high.x : plot.high.x - canvas.widthOf(xLabel) - 16;
    for (const double tick : x.ticks(plot.size().x / (roomy ? 70 : 40))) {
        const glm::vec2 at = glm::round(pixelOf({tick, height.ends.low}));
        canvas.box({{at.x, plot.low.y}, {at.x + 1, at.y}}, gridColour);
        if (at.x < ticksEnd)
            canvas.text({at.x, at.y + 2}, x.labelOf(tick), muted, {0.5f, 0});
    }
    canvas.text({roomy ? (plot.low.x + plot.high.x) / 2 : plot.high.x, area.high.y}, xLabel, muted,
                {roomy ? 0.5f : 1, 1});

    for (const Series& each : series) {
        std::vector<glm::vec2> stretch;
        for (const Point point : each.points) {
            if (!drawable(point.y, height)) {
                canvas.line(std::exchange(stretch, {}), {each.colour, 1}, 1.5f);
                continue;
            }
            const glm::vec2 at = stretch.emplace_back(pixelOf(point));
            if (each.dotted)
                canvas.box({at - 2.5f, at + 2.5f}, {each.colour, 1});
        }
        canvas.line(stretch, {each.colour, 1}, 1.5f);
    }
}

} // namespace manafield::chart
