// The rules, restated on purpose as the check on the fast engines: all pairs, double precision, one thread.
#pragma once

#include "engines/common/wall_views.hpp"
#include "engines/reference/walls.hpp"

namespace manafield::reference {

struct ExactPush : Push {
    /// The sum of its pairs' squared forces: the scale against which an error is judged where pushes cancel.
    double squares = 0;
    /// How many times as far as others this push may be off. It is 1 away from walls.
    double allowance = 1;
};

using Particles = std::span<const Particle>;

/// The pushes in one field. The views of the walls are the one thing that it shares with the fast engines.
class Pushes {
public:
    /// For these particles alone, which on() may then be asked about from any thread.
    void prepare(const Ground& ground, const Rules& rules, Particles wanted,
                 const Workers& workers = Workers(1));

    ExactPush on(const Particle& particle, Particles all) const;

private:
    Ground ground_;
    Rules rules_;
    WallViews views_;
};

/// The nearest particle within the disc that it accepts and sees, or null.
const Particle* nearestIn(const Disc& disc, Particles all, const Ground& ground,
                          const Particle* except = nullptr);

/// The particle that this one names for a meeting, or null.
const Particle* partnerOf(const Particle& particle, Particles all, const Ground& ground, const Rules& rules);

struct Reaction {
    Fate fate;
    Polarity into;
    /// False for the second particle of an annihilated pair.
    bool shown;
};

/// Empty for a particle that stays as it is.
std::optional<Reaction> reactionOf(const Particle& particle, Particles all, const Ground& ground,
                                   const Rules& rules, std::uint32_t chanceKey);

/// With those that share a point nudged, if the request says so.
std::vector<Particle> nudged(Particles all, const Request& request, const Ground& ground);
/// Whether the terrain under it deletes it.
bool withers(const Particle& particle, const Request& request, const Torus& world, const Rules& rules);

Particle moved(Particle particle, const Push& push, const Request& request, const Ground& ground,
               const Rules& rules);

/// Erase, take and look.
Report resolve(std::vector<Particle>& particles, const Request& request, const Ground& ground);

} // namespace manafield::reference
