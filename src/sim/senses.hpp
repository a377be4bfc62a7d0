// What a game asks of the field around a place. None of it changes a later step.
#pragma once

#include "sim/simulation.hpp"

namespace manafield {

/// In world units. In a world that wraps, it may reach past the ends.
struct Area {
    Point corner{0};
    Point size{0};
    PolaritySet accepts = everyPolarity;

    static Area around(const Disc& disc) {
        return {disc.centre - disc.radius, Point(2 * disc.radius), disc.accepts};
    }
};

struct Located {
    Particle particle;
    /// Inside the area that was asked for, and so perhaps a world away from its place.
    Point at;
};

/// In no fixed order, and each at most once. Walls hide nothing.
std::vector<Located> particlesIn(Simulation& simulation, const Area& area);

/// A smooth density, in particles per 100 x 100 units.
struct Level {
    Point at{0};
    double level = 0;
    /// Per unit.
    Point gradient{0};
};

/// From the particles of the disc that its centre sees, which count less toward the rim.
Level levelIn(Simulation& simulation, const Disc& disc);

/// Where in the disc and in sight of its centre the particles lie thickest, over spots of this radius. With
/// none in sight, that is the centre.
Level richestIn(Simulation& simulation, const Disc& disc, double spotRadius);

/// Applies the taker, and returns the particles that it took, the nearest first.
std::vector<Located> spendAndList(Simulation& simulation, const Taker& taker);

} // namespace manafield
