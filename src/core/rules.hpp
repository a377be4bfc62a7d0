#pragma once

#include "core/laws/laws.hpp"
#include "core/parameter.hpp"
#include "core/torus.hpp"

namespace manafield {

/// The ruleset. rules.cpp describes each member.
struct Rules {
    Law law{};
    double strength = 60;
    double range = 30;
    double falloff = 2;
    double attraction = 1;
    double annihilation = 4;
    double maxSpeed = 200;
    bool inertia = false;
    double momentum = 1;
    std::size_t limit = 5000;
    double regrowth = 0;
    bool crowding = true;
    double tolerance = 0.001;
    double timestep = 1.0 / 60;

    bool operator==(const Rules&) const = default;
};

Parameters<Rules> ruleParameters();

// What the stated error allows, as docs/rules.md says. The first two are multiples of the tolerance.
inline constexpr double unevenAllowance = 5;
inline constexpr double crowdAllowance = 20;
/// As a share of the strength. It is under the rounding of one close pair.
inline constexpr double negligiblePush = 1e-7;

} // namespace manafield
