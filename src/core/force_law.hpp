#pragma once

#include "core/rules.hpp"

namespace manafield {

/// The force law of a ruleset, apart from its strength and the core's own push. Distances are in world units.
struct ForceLaw {
    Law law{};
    double range = 1;
    LawShape shape{};

    static ForceLaw of(const Rules& rules) {
        const LawKind& kind = kindOf(rules.law);
        return {rules.law,
                rules.range,
                {kind.hasFalloff ? rules.falloff : 0, kind.beginsAtCore ? rules.core / rules.range : 0}};
    }

    // LawKind says what each of these means.
    const LawKind& kind() const { return kindOf(law); }
    Formula formula() const { return kind().formula(shape); }
    LawValue exactAt(double distance) const { return kind().exactAt(distance / range, shape); }
    double steepness() const { return kind().steepness(shape); }
    double reach(double folds) const { return kind().reach(folds) * std::max(range, 1e-300); }
    /// 0 if there is none.
    double kink() const { return kind().kink.value_or(0) * range; }
    LawExponents exponentsAt(double distance) const;

    /// Whether distant pairs can be left out.
    bool shortRanged() const { return std::isfinite(kind().reach(1)); }
    /// Past this range, the shortest-offset rule itself makes like particles clump.
    double longestEvenRange(const Torus& world) const { return world.shorterSide() / (shortRanged() ? 6 : 20); }

    bool operator==(const ForceLaw&) const = default;
};

/// From differences of LawKind::exactAt. All are 0 where the force is.
LawExponents estimatedExponents(const LawKind& kind, double x, LawShape shape);

} // namespace manafield
