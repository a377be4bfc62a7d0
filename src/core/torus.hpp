#pragma once

#include "core/parameter.hpp"
#include "core/particle.hpp"

namespace manafield {

/// The world: a plane with its origin at the top left and y down. It wraps on both axes, or else has edges.
struct Torus {
    double width = 1600;
    double height = 900;
    /// About the side of a tile; see TileGrid.
    double tile = 20;
    bool wraps = true;

    Point size() const { return {width, height}; }
    double area() const { return width * height; }
    double shorterSide() const { return std::min(width, height); }
    /// The greatest distance between two points.
    double diameter() const { return std::hypot(width, height) / (wraps ? 2 : 1); }
    /// World units per step of a Place.
    Point unit() const { return size() / double{shared::stepsPerWorld}; }

    /// A point beyond an edge gives the nearest one inside.
    Point wrap(Point point) const;
    bool holds(Point point) const {
        return wraps || (point.x >= 0 && point.y >= 0 && point.x <= width && point.y <= height);
    }
    /// As the solvers see it, which leave edges to the stage for walls.
    Torus endless() const { return {width, height, tile}; }
    /// The shortest offset.
    Point offset(Point from, Point to) const;
    double distance(Point from, Point to) const;

    Place placeOf(Point point) const;
    Point pointOf(Place place) const { return Point(place & ~1U) * unit(); }

    bool operator==(const Torus&) const = default;
};

Parameters<Torus> worldParameters();

} // namespace manafield
