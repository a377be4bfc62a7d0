#pragma once

#include "lab/refill.hpp"

namespace manafield {

/// The part of a large world that decides how one place refills, as a world of its own with edges.
struct Excerpt {
    Snapshot snapshot;
    /// Where its corner is in the whole world.
    Point origin{0};
    /// The box in which sites are far enough from where it was cut.
    Point low{0};
    Point high{0};
};

/// Empty if the trial has no place, or the answer needs most of the world.
std::optional<Excerpt> excerptFor(Simulation& simulation, const RefillTrial& trial);

} // namespace manafield
