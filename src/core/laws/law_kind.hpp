// All that the program knows about one force law. Distances here are in ranges, so x = r / range.
#pragma once

#include "core/shared.hpp"
#include <optional>
#include <string_view>

namespace manafield {

/// A slope that jumps does so this share of the distance early, so that rounding cannot decide it for a whole
/// lattice.
inline constexpr double edgeMargin = 1e-5;

/// A force and its slope, each as a share of its highest value. The slope is the
/// weight that crowding gives a neighbour. It follows the force's derivative, but is smoothed where that is 0
/// or jumps.
struct LawValue {
    double force = 0;
    double slope = 0;
};

/// Near some distance, the force falls as r^-force and the slope as r^-slope. `force` grows by `bend` per unit
/// of ln r.
struct LawExponents {
    double force = 0;
    double bend = 0;
    double slope = 0;
};

/// The rules that change a law's shape. Each is 0 for a law that does not ask for it.
struct LawShape {
    double falloff = 0;
    /// In ranges.
    double core = 0;

    bool operator==(const LawShape&) const = default;
};

struct Formula {
    /// Its branch of lawAt() in shaders/shared/law.glsl.
    std::uint32_t number = 0;
    /// The time that a pair takes, where 1 is a polynomial's.
    double cost = 1.3;
};

struct LawKind {
    /// As in scene files.
    std::string_view name;
    /// Whether the `falloff` rule has a say in it.
    bool hasFalloff = false;
    /// Whether it is 0 inside the core, which must then be under the range.
    bool beginsAtCore = false;
    /// What the fast engines evaluate.
    Formula (*formula)(LawShape shape);
    /// The same in double precision, for the reference engine.
    LawValue (*exactAt)(double x, LawShape shape);
    /// The highest slope, in strengths per range.
    double (*steepness)(LawShape shape);
    /// Past this distance, the force is under e^-folds. It is infinite for a tail too long for any cutoff.
    double (*reach)(double folds);
    /// Where the force has a corner or a jump, other than at 0.
    std::optional<double> kink{};
    /// Whether it has too many of those for a mesh to follow.
    bool jagged = false;

    // The rest only makes the mesh solver quicker, and may be left out.
    /// In closed form. Without it, they come from differences of exactAt.
    LawExponents (*exponentsAt)(double x, LawShape shape) = nullptr;
    /// The longest cutoff within which a polynomial follows the force closely.
    double polynomialReach = 0;
};

} // namespace manafield
