#include "chart/grid_chart.hpp"

#include "core/colours.hpp"

namespace manafield::chart {

void GridChart::draw(Canvas& canvas, Area area) const {
    const glm::vec4 muted(colours::mutedText, 1);
    Interval range{largestValue, 0};
    for (const Cell& cell : cells)
        if (cell.value > 0)
            range = {std::min(range.low, cell.value), std::max(range.high, cell.value)};
    const ColourScale scale{
        title, {range.high > 0 ? Interval{range.low / 1.5, range.high * 1.1} : Interval{1, 10}, true}};
    constexpr float legendWidth = 340;
    scale.drawLegend(canvas, {area.high.x - legendWidth, area.low.y}, legendWidth);
    canvas.text(area.low, footnote, muted);

    const Area plot{area.low + glm::vec2(70, ColourScale::legendHeight + 8),
                    area.high - glm::vec2(0, 2.4f * lineHeight)};
    const glm::vec2 each = plot.size() / glm::vec2(columns.size(), rows.size());
    const auto cornerOf = [&](double column, double row) {
        return glm::vec2(plot.low.x, plot.high.y) + each * glm::vec2(column, -row);
    };
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const glm::dvec2 at(i / rows.size(), i % rows.size());
        const glm::vec3 colour = cells[i].value > 0 ? scale.colourOf(cells[i].value) : glm::vec3(0.2f);
        canvas.box({cornerOf(at.x, at.y + 1), cornerOf(at.x + 1, at.y)}, {colour, 1});
        if (canvas.widthOf(cells[i].words) < each.x && lineHeight < each.y)
            canvas.text(cornerOf(at.x + 0.5, at.y + 0.5), cells[i].words,
                        {colour.g > 0.55f ? colours::background : colours::text, 1}, {0.5f, 0.5f});
    }

    const Axis x = Axis::ofNames(columns);
    for (const double tick : x.ticks(plot.size().x / 55))
        canvas.text(cornerOf(tick + 0.5, 0) + glm::vec2(0, 2), x.labelOf(tick), muted, {0.5f, 0});
    const Axis y = Axis::ofNames(rows);
    for (const double tick : y.ticks(plot.size().y / 20))
        canvas.text(cornerOf(0, tick + 0.5) - glm::vec2(5, 0), y.labelOf(tick), muted, {1, 0.5f});
    canvas.text({(plot.low.x + plot.high.x) / 2, area.high.y}, xLabel, {colours::text, 1}, {0.5f, 1});
    canvas.text({area.low.x, plot.low.y - 4}, yLabel, {colours::text, 1}, {0, 1});
}

} // namespace manafield::chart
