#pragma once

#include "core/parameter.hpp"
#include "core/particle.hpp"

namespace manafield {

/// The world: a plane wrapped on both axes, with its origin at the top left and y down.
struct Torus {
    double width = 1600;
    double height = 900;
    /// About the side of a tile; see TileGrid.
    double tile = 20;

    Point size() const { return {width, height}; }
    double area() const { return width * height; }
    double shorterSide() const { return std::min(width, height); }
    /// The greatest distance between two points.
    double diameter() const { return std::hypot(width, height) / 2; }
    /// World units per step of a Place.
    Point unit() const { return size() / double{shared::stepsPerWorld}; }

    Point wrap(Point point) const;
    /// The shortest offset.
    Point offset(Point from, Point to) const;
    double distance(Point from, Point to) const;

    Place placeOf(Point point) const;
    Point pointOf(Place place) const { return Point(place & ~1U) * unit(); }

    bool operator==(const Torus&) const = default;
};

Parameters<Torus> worldParameters();

} // namespace manafield
