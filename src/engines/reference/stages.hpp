// The rules, restated on purpose as the check on the fast engines: all pairs, double precision, one thread.
#pragma once

#include "core/engine.hpp"

namespace manafield::reference {

struct ExactPush : Push {
    /// The sum of its pairs' squared forces: the scale against which an error is judged where pushes cancel.
    double squares = 0;
};

using Particles = std::span<const Particle>;

ExactPush pushOn(const Particle& particle, Particles all, const Torus& world, const Rules& rules);

/// The nearest particle within the disc that it accepts, or null.
const Particle* nearestIn(const Disc& disc, Particles all, const Torus& world,
                          const Particle* except = nullptr);

/// The particle that this one names for a meeting, or null.
const Particle* partnerOf(const Particle& particle, Particles all, const Torus& world, const Rules& rules);

struct Reaction {
    Fate fate;
    Polarity into;
    /// False for the second particle of an annihilated pair.
    bool shown;
};

/// Empty for a particle that stays as it is.
std::optional<Reaction> reactionOf(const Particle& particle, Particles all, const Torus& world,
                                   const Rules& rules, std::uint32_t chanceKey);

/// With those that share a point nudged, if the request says so.
std::vector<Particle> nudged(Particles all, const Request& request);
/// Whether the terrain under it deletes it.
bool withers(const Particle& particle, const Request& request, const Torus& world, const Rules& rules);

Particle moved(Particle particle, const Push& push, const Request& request, const Torus& world,
               const Rules& rules);

/// Erase, take and look.
Report resolve(std::vector<Particle>& particles, const Request& request, const Torus& world);

} // namespace manafield::reference
