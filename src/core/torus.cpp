#include "core/torus.hpp"

namespace manafield {

namespace {

double wrapAxis(double value, double size) {
    const double rest = std::fmod(value, size);
    const double inside = rest < 0 ? rest + size : rest;
    return inside < size ? inside : 0; // a tiny negative rest rounds up to the size
}

std::uint32_t evenSteps(double value, double size) {
    return static_cast<std::uint32_t>(std::llround(std::fmod(value, size) / size * 0x1p31)) * 2;
}

} // namespace

Point Torus::wrap(Point point) const {
    if (!wraps)
        return glm::clamp(point, Point(0), size() - 2.0 * unit());
    return {wrapAxis(point.x, width), wrapAxis(point.y, height)};
}

Point Torus::offset(Point from, Point to) const {
    return wraps ? Point(std::remainder(to.x - from.x, width), std::remainder(to.y - from.y, height))
                 : to - from;
}

double Torus::distance(Point from, Point to) const {
    const Point shortest = offset(from, to);
    return std::hypot(shortest.x, shortest.y);
}

Place Torus::placeOf(Point point) const {
    point = wraps ? point : wrap(point);
    return {evenSteps(point.x, width), evenSteps(point.y, height)};
}

Parameters<Torus> worldParameters() {
    constexpr Interval side{1, largestWorldSide};
    static const std::array<Parameter<Torus>, 4> table{
        member<&Torus::width>({.key = "width",
                               .unit = "units",
                               .help = "The world's width.",
                               .valid = side,
                               .slider = {100, 20000}}),
        member<&Torus::height>({.key = "height",
                                .unit = "units",
                                .help = "The world's height.",
                                .valid = side,
                                .slider = {100, 20000}}),
        member<&Torus::tile>({.key = "tile",
                              .unit = "units",
                              .help = "The side of the tiles that walls, snakes and food lie on.",
                              .valid = side,
                              .slider = {5, 100}}),
        member<&Torus::wraps>(
            {.key = "wrap",
             .help = "What leaves at one edge comes back at the other. With this off, the edges are walls."}),
    };
    return table;
}

} // namespace manafield
