#include "sim/fill.hpp"

#include "core/errors.hpp"
#include "core/polarities.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

/// Rows of cells that are as square as the count allows. Rows differ by at most one particle.
struct LatticeSite {
    Point point{0};
    /// The index when every other row is counted backward, so that alternating polarities make a chessboard.
    std::size_t winding;

    LatticeSite(std::size_t index, std::size_t count, const Torus& world) {
        const auto size = static_cast<double>(count);
        const auto rows = static_cast<std::size_t>(
            std::clamp(std::round(std::sqrt(size * world.height / world.width)), 1.0, size));
        const std::size_t row = ((index + 1) * rows - 1) / count;
        const std::size_t first = row * count / rows;
        const std::size_t end = (row + 1) * count / rows;
        point = (Point(index - first, row) + 0.5) / Point(end - first, rows) * world.size();
        winding = row % 2 == 0 ? index : first + end - 1 - index;
    }
};

} // namespace

Fill Fill::ofPoints(std::vector<Point> points, std::string polarity) {
    return {.shape = Shape::points,
            .polarity = std::move(polarity),
            .points = std::make_shared<const std::vector<Point>>(std::move(points))};
}

std::size_t Fill::size() const {
    if (shape != Shape::table)
        return shape == Shape::points ? fromRows(points->size()) : count;
    std::size_t total = fromRows(table->points.size() - table->polarities.size());
    for (const std::size_t rows :
         table->census.counts) // each polarity is rounded by itself, so that all scale exactly
        total += fromRows(rows);
    return total;
}

std::size_t Fill::fromRows(std::size_t rows) const {
    return static_cast<std::size_t>(std::llround(static_cast<double>(rows) * perRow));
}

std::string Fill::path() const {
    if (shape == Shape::image && picture)
        return picture->path;
    return shape == Shape::table && table ? table->path : "";
}

Fill Fill::resolvedIn(const Torus& world) const {
    Point size(shape == Shape::ring ? 10 : world.width, world.height);
    if (shape == Shape::image && picture) { // it keeps its proportions unless both sides are given
        const Point pixels(picture->size);
        const Point fit = world.size() / pixels;
        size = pixels * (width ? *width / pixels.x : height ? *height / pixels.y : std::min(fit.x, fit.y));
    }
    Fill resolved = *this;
    resolved.x = x.value_or(world.width / 2);
    resolved.y = y.value_or(world.height / 2);
    resolved.radius = radius.value_or(0.45 * world.shorterSide());
    resolved.width = width.value_or(size.x);
    resolved.height = height.value_or(size.y);
    return resolved;
}

Fill Fill::stretched(Point factor) const {
    const auto times = [](double value, double by) {
        return std::clamp(value * by, -largestValue, largestValue);
    };
    if (shape == Shape::points) {
        std::vector<Point> moved = *points;
        for (Point& point : moved)
            point = {times(point.x, factor.x), times(point.y, factor.y)};
        Fill fill = ofPoints(std::move(moved), polarity);
        fill.perRow = perRow;
        return fill;
    }
    Fill fill = *this;
    if (shape == Shape::table) {
        fill.scaleX = times(scaleX, factor.x);
        fill.scaleY = times(scaleY, factor.y);
    }
    for (const auto& [value, by] : {std::pair{&fill.x, factor.x},
                                    {&fill.y, factor.y},
                                    {&fill.width, shape == Shape::ring ? 1 : factor.x},
                                    {&fill.height, factor.y}})
        if (*value)
            *value = times(**value, by);
    return fill;
}

std::vector<Parameter<Fill>> fillParameters(Shape shape) {
    static constexpr std::array polarityWords{polarity_words::mixed};
    std::vector<Parameter<Fill>> parameters{
        member<&Fill::shape>({.key = "shape", .help = "Where the particles go.", .choices = shapeNames})};
    const auto addFor = [&](std::initializer_list<Shape> shapes, const Parameter<Fill>& parameter) {
        if (std::find(shapes.begin(), shapes.end(), shape) != shapes.end())
            parameters.push_back(parameter);
    };
    const auto length = [](std::string_view key, std::string_view help, Interval valid = {0, largestValue}) {
        return ParameterInfo{
            .key = key, .unit = "units", .help = help, .valid = valid, .scale = SliderScale::linear};
    };
    using enum Shape;
    addFor({uniform, disc, ring, rect, lattice, image, points, table},
           member<&Fill::polarity>({.key = "polarity",
                                    .help = "Mixed takes every polarity in turn.",
                                    .choices = polarityWords,
                                    .namesPolarity = true}));
    addFor({uniform, disc, ring, rect, lattice, image}, member<&Fill::count>({.key = "count",
                                                                              .unit = "particles",
                                                                              .help = "How many.",
                                                                              .valid = anyCount,
                                                                              .slider = {1, 4e6},
                                                                              .grainExponent = 1}));
    addFor({disc, ring, rect, image},
           member<&Fill::x>(length("x", "Its centre, from the left.", anyCoordinate)));
    addFor({disc, ring, rect, image},
           member<&Fill::y>(length("y", "Its centre, from the top.", anyCoordinate)));
    addFor({disc, ring}, member<&Fill::radius>(length("radius", "From its centre.")));
    addFor({ring, rect, image},
           member<&Fill::width>(length("width", "Of the rectangle, or of the ring's band.")));
    addFor({rect, image}, member<&Fill::height>(length("height", "Of the rectangle.")));
    addFor({points},
           member<&Fill::points>({.key = "points", .help = "x, y; x, y; and so on.", .valid = anyCoordinate}));
    addFor({image}, member<&Fill::invert>(
                        {.key = "invert", .help = "Fill what is dark. What is transparent stays empty."}));
    const auto factor = [](std::string_view key, std::string_view help, Interval valid,
                           double grainExponent = 0) {
        return ParameterInfo{
            .key = key, .help = help, .valid = valid, .slider = {0.1, 10}, .grainExponent = grainExponent};
    };
    addFor({table}, member<&Fill::scaleX>(factor("scale_x", "Multiplies the table's x.", anyCoordinate)));
    addFor({table}, member<&Fill::scaleY>(factor("scale_y", "Multiplies the table's y.", anyCoordinate)));
    addFor({table}, member<&Fill::perRow>(factor("per_row", "How many particles a row gives.", anyCount, 1)));
    addFor({points},
           member<&Fill::perRow>(factor("per_point", "How many particles a point gives.", anyCount, 1)));
    return parameters;
}

void requireDensity(const Fill& fill) {
    if (fill.shape != Shape::image || !fill.picture->density(fill.invert).empty())
        return;
    if (fill.picture->density(!fill.invert).empty())
        throw InputError(fill.path() + " is all transparent, and particles go only where it is not");
    throw InputError(fill.path() + (fill.invert
                                        ? " is all white, and with invert particles go where it is dark"
                                        : " is all black, and without invert particles go where it is bright"));
}

void requireRoom(std::size_t particles) {
    if (particles > mostParticles)
        throw InputError(fmt::format("that would make {} particles, and the most is {}",
                                     withSeparators(particles), withSeparators(mostParticles)));
}

Point pointIn(const Fill& fill, std::size_t index, const Torus& world, KeyedRandom random) {
    const Point centre(*fill.x, *fill.y);
    const Point size(*fill.width, *fill.height);
    switch (fill.shape) {
    case Shape::disc:
        return centre + random.inRing(0, *fill.radius);
    case Shape::ring:
        return centre + random.inRing(std::max(*fill.radius - size.x / 2, 0.0), *fill.radius + size.x / 2);
    case Shape::rect:
        return centre + (random.inUnitSquare() - 0.5) * size;
    case Shape::image:
        return centre + (fill.picture->density(fill.invert).sample(random) - 0.5) * size;
    case Shape::lattice:
        return LatticeSite(index, fill.count, world).point;
    case Shape::points: { // the inverse of fromRows()
        const auto rows = static_cast<std::size_t>(std::ceil((static_cast<double>(index) + 0.5) / fill.perRow));
        return (*fill.points)[std::min(rows, fill.points->size()) - 1];
    }
    case Shape::table:
    case Shape::terrain:
    case Shape::uniform:
        break;
    }
    return random.inUnitSquare() * world.size();
}

std::size_t turnIn(const Fill& fill, std::size_t index, const Torus& world) {
    return fill.shape == Shape::lattice ? LatticeSite(index, fill.count, world).winding : index;
}

} // namespace manafield
