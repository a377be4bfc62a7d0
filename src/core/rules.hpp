#pragma once

#include "core/laws/laws.hpp"
#include "core/parameter.hpp"
#include "core/polarities.hpp"
#include "core/torus.hpp"

namespace manafield {

/// The ruleset. rules.cpp describes each member.
struct Rules {
    Law law{};
    double strength = 60;
    double range = 30;
    double falloff = 2;
    double core = 0;
    double coreStrength = 60;
    double attraction = 1;
    double annihilation = 4;
    double meetingTime = 0;
    double maxSpeed = 200;
    bool inertia = false;
    double momentum = 1;
    std::size_t limit = 5000;
    double regrowth = 0;
    bool crowding = true;
    double tolerance = 0.001;
    double timestep = 1.0 / 60;

    PolarityTable polarities{};

    /// The factor on the law's force that one polarity feels from another.
    double coupling(Polarity own, Polarity other) const {
        const double push = polarities[own].push[other];
        return push < 0 ? push * attraction : push;
    }

    /// The speed that the engines' sums are multiples of. Neither the core nor a particle's own kind gives
    /// more.
    double fullStrength() const;

    /// Whether these polarities do nothing but repel by the law, as the positive one of the default table does.
    bool onlyRepel(PolaritySet present) const;

    bool operator==(const Rules&) const = default;
};

/// All but the polarities.
Parameters<Rules> ruleParameters();

/// Throws an InputError if a rule is not allowed, or does not suit another.
void requireSound(const Rules& rules);

// What the stated error allows, as docs/rules.md says. The first three are multiples of the tolerance.
inline constexpr double unevenAllowance = 5;
inline constexpr double crowdAllowance = 20;
inline constexpr double wallAllowance = 20;
/// How many times as far a push beside walls may be off. Its pairs and the wall's push nearly cancel, and each
/// has an error in proportion to the load that is hidden.
inline double allowanceBesideWalls(double pairSquares, double hiddenLoad) {
    return wallAllowance * std::sqrt(1 + hiddenLoad * hiddenLoad / std::max(pairSquares, 1e-300));
}

/// As a share of the strength. It is under the rounding of one close pair.
inline constexpr double negligiblePush = 1e-7;

} // namespace manafield
