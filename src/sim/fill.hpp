#pragma once

#include "core/torus.hpp"
#include "sim/density_image.hpp"
#include "sim/particle_table.hpp"

#include <memory>
#include <vector>

namespace manafield {

enum class Shape : std::uint8_t { uniform, disc, ring, rect, lattice, image, points, table, terrain };
inline constexpr std::array<std::string_view, 9> shapeNames{"uniform", "disc",   "ring",  "rect",   "lattice",
                                                            "image",   "points", "table", "terrain"};

/// A batch of particles. Unset members follow from the world's size.
struct Fill {
    Shape shape = Shape::uniform;
    std::size_t count = 0;
    /// A name, or "mixed". The first polarity if it is empty.
    std::string polarity{};
    std::optional<double> x{};
    std::optional<double> y{};
    std::optional<double> radius{};
    std::optional<double> width{};
    std::optional<double> height{};
    /// Shared, because scenes are copied often and a list can be long.
    std::shared_ptr<const std::vector<Point>> points{};
    std::shared_ptr<const DensityImage> picture{};
    bool invert = false;
    std::shared_ptr<const ParticleTable> table{};
    /// These leave a table as its file has it when the world is resized or its grain changes.
    double scaleX = 1;
    double scaleY = 1;
    double perRow = 1;

    static Fill ofPoints(std::vector<Point> points, std::string polarity = "");
    /// With every unset member worked out.
    Fill resolvedIn(const Torus& world) const;
    /// Moved and stretched with the world. Radii stay.
    Fill stretched(Point factor) const;
    bool random() const { return shape != Shape::points && shape != Shape::lattice && shape != Shape::table; }
    /// A terrain fill's depends on the scene; see Scene::sizeOf().
    std::size_t size() const;
    /// How many particles a list's first points give, or a table's first rows of one polarity.
    std::size_t fromRows(std::size_t rows) const;
    /// Of the picture or table that its shape uses. Empty if there is none.
    std::string path() const;
};

/// Those that the shape uses, but for `path`.
std::vector<Parameter<Fill>> fillParameters(Shape shape);

/// Throws an InputError if a world cannot hold this many.
void requireRoom(std::size_t particles);

/// Throws an InputError if the fill's picture leaves its particles nowhere to go.
void requireDensity(const Fill& fill);

/// Where the particle of this index goes, in a fill that has been resolved. Not for a table.
Point pointIn(const Fill& fill, std::size_t index, const Torus& world, KeyedRandom random);
/// When the polarities take turns, that of this index is this far down their table.
std::size_t turnIn(const Fill& fill, std::size_t index, const Torus& world);

} // namespace manafield
