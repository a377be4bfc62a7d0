#include "chart/colour_scale.hpp"

#include "core/colours.hpp"

namespace manafield::chart {

glm::vec3 ColourScale::colourAt(float share) const {
    // Both stay dark at the mean, where particles have to show against them.
    using Stops = std::array<glm::vec3, 5>;
    static const Stops rising{colours::background,
                              {0.13f, 0.08f, 0.3f},
                              {0.07f, 0.3f, 0.44f},
                              {0.12f, 0.52f, 0.45f},
                              {0.5f, 0.72f, 0.33f}};
    static const Stops signs{glm::vec3(0.25f, 0.6f, 0.9f),
                             {0.06f, 0.23f, 0.46f},
                             colours::background,
                             {0.42f, 0.2f, 0.05f},
                             {0.9f, 0.58f, 0.2f}};
    const Stops& stops = ramp == Ramp::rising ? rising : signs;
    const float along = share > 0 ? 4 * std::min(share, 0.99999f) : 0;
    const auto below = static_cast<std::size_t>(along);
    return glm::mix(stops[below], stops[below + 1], along - static_cast<float>(below));
}

void ColourScale::drawLegend(Canvas& canvas, glm::vec2 topLeft, float width) const {
    canvas.text(topLeft, label, {colours::text, 1});
    const float top = topLeft.y + lineHeight + 3;
    constexpr int bands = 48;
    const auto edge = [&](int band) {
        return std::round(topLeft.x + width * static_cast<float>(band) / bands);
    };
    for (int band = 0; band < bands; ++band)
        canvas.box({{edge(band), top}, {edge(band + 1), top + 10}},
                   {colourAt((static_cast<float>(band) + 0.5f) / bands), 1});
    for (const double tick : axis.ticks(width / 45)) {
        const float share = axis.shareOf(tick);
        const float x = std::min(std::round(topLeft.x + width * share), topLeft.x + width - 1);
        canvas.box({{x, top + 10}, {x + 1, top + 13}}, {colours::mutedText, 1});
        canvas.text({x, top + 13}, shortNumber(tick), {colours::mutedText, 1},
                    {share < 0.03f   ? 0
                     : share > 0.97f ? 1
                                     : 0.5f,
                     0});
    }
}

} // namespace manafield::chart
