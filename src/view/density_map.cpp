#include "view/density_map.hpp"

#include "core/colours.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace manafield {

namespace {

constexpr float legendPadding = 8;
constexpr float legendWidth = 250;
constexpr std::size_t keysPerLine = 3;

/// A Gaussian along one axis, over the open share of each cell. It stops at walls and edges.
std::vector<glm::vec4> blurredAlong(int axis, const std::vector<glm::vec4>& values, std::span<const float> open,
                                    glm::ivec2 size, double sigma, bool wraps) {
    std::vector<float> weights;
    for (int offset = 0; offset <= std::ceil(2.5 * sigma); ++offset)
        weights.push_back(static_cast<float>(std::exp(-0.5 * offset * offset / (sigma * sigma))));
    const auto length = static_cast<std::size_t>(size[axis]);
    const std::size_t stride = axis == 0 ? 1 : static_cast<std::size_t>(size.x);
    std::vector<glm::vec4> result(values.size());
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
        const std::size_t own = cell / stride % length;
        glm::vec4 sum = values[cell] * open[cell];
        float total = open[cell] + 1e-6f;
        for (const bool forward : {false, true})
            for (std::size_t i = 1, at = own; i < weights.size() && (wraps || at != (forward ? length - 1 : 0));
                 ++i) {
                at = forward ? (at + 1 == length ? 0 : at + 1) : (at == 0 ? length : at) - 1;
                const std::size_t other = cell + at * stride - own * stride;
                sum += weights[i] * open[other] * values[other];
                total += weights[i] * open[other];
                if (open[other] < 0.3f)
                    break;
            }
        result[cell] = sum / total;
    }
    return result;
}

/// Of each cell, from four points in it.
std::vector<float> openShares(const Scene& scene, glm::ivec2 cells) {
    const TileGrid grid(scene.world);
    if (scene.walls.empty())
        return std::vector(static_cast<std::size_t>(cells.x) * static_cast<std::size_t>(cells.y), 1.0f);
    std::vector<float> shares;
    for (int cell = 0; cell < cells.x * cells.y; ++cell) {
        float& share = shares.emplace_back(1);
        for (const Point within : {Point(0.25, 0.25), {0.75, 0.25}, {0.25, 0.75}, {0.75, 0.75}}) {
            const Tile tile((Point(cell % cells.x, cell / cells.x) + within) / Point(cells) *
                            Point(grid.count()));
            share -= scene.walls.blocks(grid, tile) ? 0.25f : 0;
        }
    }
    return shares;
}

glm::vec2 meanVelocity(glm::vec4 sum) {
    return glm::vec2(sum.z, sum.w) / std::max(sum.x + sum.y, 0.02f); // so that arrows fade out where nothing is
}

} // namespace

DensityMap::DensityMap(Simulation& simulation, const Overlays& overlays) {
    if (overlays.heatMap == HeatMap::off && !overlays.arrows)
        return;
    const State& state = simulation.state();
    const Torus& world = state.scene.world;
    const double density = static_cast<double>(std::max<std::size_t>(state.census.total(), 1)) / world.area();
    const double spacing = 1 / std::sqrt(density);
    const double longer = std::max(world.width, world.height);
    const double cell = longer / (spacing > longer / 30 ? 64 : spacing > longer / 400 ? 128 : 256);
    cells_ = glm::max(glm::round(world.size() / cell), 1.0);

    const PolarityTable& table = state.scene.rules.polarities;
    const bool byPolarity = overlays.heatMap == HeatMap::polarity && !table.signsOnly();
    PatchGrid grid{cells_, static_cast<float>(state.scene.rules.maxSpeed)};
    for (const Polarity polarity : table.all())
        grid.groups[polarity] = byPolarity ? indexOf(polarity) : std::min(indexOf(polarity), 1U);
    const std::uint32_t groups = grid.groupCount();
    const Patches patches = simulation.engine().patches(grid);
    std::vector planes(byPolarity ? (groups + 3) / 4 : 0, std::vector(grid.size(), glm::vec4(0)));
    for (std::size_t i = 0; i < grid.size(); ++i) {
        glm::vec4& sum = sums_.emplace_back(0, 0, patches.flow(i));
        for (std::uint32_t group = 0; group < groups; ++group) {
            const auto count = static_cast<float>(patches.count(i, group));
            (group == 0 ? sum.x : sum.y) += count;
            if (byPolarity)
                planes[group / 4][i][static_cast<int>(group % 4)] = count;
        }
    }
    const double sigma = std::clamp(0.9 * spacing / cell, 0.8, 4.0);
    const std::vector<float> open = openShares(state.scene, cells_);
    const auto blurred = [&](std::vector<glm::vec4> values) {
        for (std::size_t i = 0; i < values.size(); ++i) // or every room would look thin along its walls
            values[i] /= std::max(open[i], 0.25f);
        return blurredAlong(1, blurredAlong(0, values, open, cells_, sigma, world.wraps), open, cells_, sigma,
                            world.wraps);
    };
    sums_ = blurred(std::move(sums_));
    std::transform(planes.begin(), planes.end(), planes.begin(), blurred);
    if (overlays.heatMap != HeatMap::off)
        heat_ = {cells_, std::vector<std::uint8_t>(4 * sums_.size(), 255), 4};
    if (byPolarity)
        paintPolarities(table, planes);
    else if (overlays.heatMap != HeatMap::off)
        paintHeat(overlays.heatMap, world.area() / static_cast<double>(sums_.size()));
    if (overlays.arrows) {
        double squares = 0;
        for (const glm::vec4 sum : sums_)
            squares += double{glm::dot(meanVelocity(sum), meanVelocity(sum))};
        constexpr double slowest = 5; // the last creeping of a settled field is not blown up
        topSpeed_ = std::max(1.7 * std::sqrt(squares / static_cast<double>(sums_.size())), slowest);
    }
}

double DensityMap::topCount() const {
    // The middle of the scale is the density that the average particle sees. Rounding it would make the colours
    // jump.
    double count = 1e-9;
    double squares = 1e-18;
    for (const glm::vec4 sum : sums_) {
        count += double{sum.x + sum.y};
        squares += std::pow(sum.x + sum.y, 2);
    }
    return 2 * squares / count;
}

void DensityMap::paint(std::size_t cell, glm::vec3 colour) {
    const glm::vec<3, std::uint8_t> bytes(colour * 255.0f + 0.5f);
    std::copy_n(&bytes.x, 3, &heat_.pixels[4 * cell]);
}

void DensityMap::paintPolarities(const PolarityTable& table, std::span<const std::vector<glm::vec4>> planes) {
    for (const Polarity polarity : table.all())
        keys_.emplace_back(table[polarity].name, table[polarity].colour);
    const auto top = static_cast<float>(topCount());
    for (std::size_t i = 0; i < sums_.size(); ++i) {
        glm::vec4 hue(0);
        for (const Polarity polarity : table.all()) {
            const float count = planes[indexOf(polarity) / 4][i][static_cast<int>(indexOf(polarity) % 4)];
            hue += count * count * count * glm::vec4(table[polarity].colour, 1);
        }
        // It stays dim enough for particles to show against it.
        const float brightness = 0.7f * std::min(std::sqrt((sums_[i].x + sums_[i].y) / top), 1.0f);
        paint(i, glm::mix(colours::background, glm::vec3(hue) / std::max(hue.w, 1e-30f), brightness));
    }
}

void DensityMap::paintHeat(HeatMap kind, double cellArea) {
    const double top = std::max(topCount() * levelArea / cellArea, 1e-3);
    const bool net = kind == HeatMap::polarity;
    const chart::ColourScale& scale = scale_.emplace(
        net ? chart::ColourScale{"positive less negative, per 100 x 100", {{-top, top}}, chart::Ramp::signs}
            : chart::ColourScale{"particles per 100 x 100 units", {{0, top}}});
    for (std::size_t i = 0; i < sums_.size(); ++i) {
        const double value = net ? sums_[i].x - sums_[i].y : sums_[i].x + sums_[i].y;
        paint(i, scale.colourOf(value * levelArea / cellArea));
    }
}

glm::vec2 DensityMap::flowAt(Point share) const {
    const glm::ivec2 cell = glm::min(glm::ivec2(share * Point(cells_)), cells_ - 1);
    return meanVelocity(*(sums_.begin() + std::ptrdiff_t{cell.y} * cells_.x + cell.x));
}

glm::vec2 DensityMap::legendSize() const {
    const float height = (scale_ ? chart::ColourScale::legendHeight : 0) +
                         (topSpeed_ > 0 ? chart::lineHeight : 0) +
                         std::ceil(static_cast<float>(keys_.size()) / keysPerLine) * chart::lineHeight;
    return {legendWidth + 2 * legendPadding, height > 0 ? height + 2 * legendPadding : 0};
}

void DensityMap::drawLegend(chart::Canvas& canvas, glm::vec2 topLeft) const {
    canvas.box({topLeft, topLeft + legendSize()}, {colours::panel, 1});
    if (scale_)
        scale_->drawLegend(canvas, topLeft + legendPadding, legendWidth);
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        const glm::vec2 at = topLeft + legendPadding +
                             glm::vec2(glm::uvec2(i % keysPerLine, i / keysPerLine)) *
                                 glm::vec2(legendWidth / keysPerLine, chart::lineHeight);
        canvas.box({at, {topLeft.x + legendSize().x, at.y + chart::lineHeight}},
                   {colours::panel, 1}); // over a long name
        canvas.box({at + 3.0f, at + 13.0f}, {keys_[i].second, 1});
        canvas.text(at + glm::vec2(18, 0), keys_[i].first, {colours::text, 1});
    }
    if (topSpeed_ > 0)
        canvas.text(topLeft + glm::vec2(legendPadding, legendSize().y - legendPadding),
                    fmt::format("a full arrow is {:.0f} units/s or more", topSpeed_), {colours::text, 1},
                    {0, 1});
}

} // namespace manafield
