#pragma once

#include "core/torus.hpp"
#include "sim/stencil.hpp"

#include <memory>
#include <vector>

namespace manafield {

enum class Shape : std::uint8_t { uniform, disc, ring, rect, lattice, image, points };
inline constexpr std::array<std::string_view, 7> shapeNames{"uniform", "disc",  "ring",  "rect",
                                                            "lattice", "image", "points"};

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
    std::shared_ptr<const Stencil> stencil{};

    static Fill ofPoints(std::vector<Point> points, Blend polarity);
    /// With every unset member worked out.
    Fill resolvedIn(const Torus& world) const;
    /// Moved and stretched with the world. Radii stay.
    Fill stretched(Point factor) const;
    bool random() const { return shape != Shape::points && shape != Shape::lattice; }
    std::size_t size() const { return shape == Shape::points ? points->size() : count; }
};

/// Those that the shape uses, but for `points` and an image's `path`.
std::vector<Parameter<Fill>> fillParameters(Shape shape);

/// Throws an InputError if a world cannot hold this many.
void requireRoom(std::size_t particles);

/// Where the particle of this index goes, in a fill that has been resolved.
Place placeIn(const Fill& fill, std::size_t index, const Torus& world, Dice dice);

} // namespace manafield
