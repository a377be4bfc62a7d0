#include "sim/fill.hpp"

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

Point pointIn(const Fill& fill, std::size_t index, const Torus& world, Dice dice) {
    const Point centre(fill.x.value_or(world.width / 2), fill.y.value_or(world.height / 2));
    const double radius = fill.radius.value_or(0.45 * world.shorterSide());
    switch (fill.shape) {
    case Shape::disc:
        return centre + dice.inRing(0, radius);
    case Shape::ring: {
        const double halfWidth = fill.width.value_or(10) / 2;
        return centre + dice.inRing(std::max(radius - halfWidth, 0.0), radius + halfWidth);
    }
    case Shape::rect:
        return centre + (dice.inUnitSquare() - 0.5) *
                            Point(fill.width.value_or(world.width), fill.height.value_or(world.height));
    case Shape::lattice:
        return LatticeSite(index, fill.count, world).point;
    case Shape::points:
        return (*fill.points)[index];
    case Shape::uniform:
        break;
    }
    return dice.inUnitSquare() * world.size();
}

} // namespace

Fill Fill::ofPoints(std::vector<Point> points, Blend polarity) {
    return {.shape = Shape::points,
            .polarity = polarity,
            .points = std::make_shared<const std::vector<Point>>(std::move(points))};
}

std::vector<Parameter<Fill>> fillParameters(Shape shape) {
    static constexpr std::array<std::string_view, 3> blendNames{"positive", "negative", "mixed"};
    std::vector<Parameter<Fill>> table{member<&Fill::shape>({.key = "shape", .choices = shapeNames}),
                                       member<&Fill::polarity>({.key = "polarity", .choices = blendNames})};
    const auto addFor = [&](std::initializer_list<Shape> shapes, const Parameter<Fill>& parameter) {
        if (std::find(shapes.begin(), shapes.end(), shape) != shapes.end())
            table.push_back(parameter);
    };
    using enum Shape;
    addFor({uniform, disc, ring, rect, lattice},
           member<&Fill::count>({.key = "count", .valid = anyCount, .grain = 1}));
    addFor({disc, ring, rect}, member<&Fill::x>({.key = "x", .valid = anyCoordinate}));
    addFor({disc, ring, rect}, member<&Fill::y>({.key = "y", .valid = anyCoordinate}));
    addFor({disc, ring}, member<&Fill::radius>({.key = "radius"}));
    addFor({ring, rect}, member<&Fill::width>({.key = "width"}));
    addFor({rect}, member<&Fill::height>({.key = "height"}));
    return table;
}

Place placeIn(const Fill& fill, std::size_t index, const Torus& world, Dice dice) {
    const std::size_t turn =
        fill.shape == Shape::lattice ? LatticeSite(index, fill.count, world).winding : index;
    const bool negative = fill.polarity == Blend::mixed ? turn % 2 == 1 : fill.polarity == Blend::negative;
    return world.placeOf(pointIn(fill, index, world, dice), negative ? Polarity::negative : Polarity::positive);
}

} // namespace manafield
