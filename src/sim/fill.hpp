#pragma once

#include "core/random.hpp"
#include "core/torus.hpp"

#include <memory>
#include <vector>

namespace manafield {

enum class Shape : std::uint8_t { uniform, disc, ring, rect, lattice, points };
inline constexpr std::array<std::string_view, 6> shapeNames{"uniform", "disc",    "ring",
                                                            "rect",    "lattice", "points"};

enum class Blend : std::uint8_t { positive, negative, mixed };

/// A batch of particles. Unset members follow from the world's size.
struct Fill {
    Shape shape = Shape::uniform;
    std::size_t count = 0;
    Blend polarity = Blend::positive;
    std::optional<double> x{};
    std::optional<double> y{};
    std::optional<double> radius{};
    std::optional<double> width{};
    std::optional<double> height{};
    /// Shared, because scenes are copied often and a list can be long.
    std::shared_ptr<const std::vector<Point>> points{};

    static Fill ofPoints(std::vector<Point> points, Blend polarity);
    bool random() const { return shape != Shape::points && shape != Shape::lattice; }
    std::size_t size() const { return shape == Shape::points ? points->size() : count; }
};

/// Those that the shape uses, but for `points`.
std::vector<Parameter<Fill>> fillParameters(Shape shape);

/// Where the fill's particle of this index goes.
Place placeIn(const Fill& fill, std::size_t index, const Torus& world, Dice dice);

} // namespace manafield
