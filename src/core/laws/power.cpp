#include "core/laws/law_kind.hpp"
#include <limits>

namespace manafield {

/// At full strength within the range, and falling as a power of the distance beyond.
LawKind powerLaw() {
    return {.name = "power",
            .hasFalloff = true,
            .formula =
                [](double falloff) {
                    return falloff == 2 ? Formula{shared::scalar::inverseSquareFormula}
                                        : Formula{shared::scalar::powerFormula, 2.5};
                },
            .exactAt =
                [](double x, double falloff) {
                    const double ratio = 1 / std::max(x, 1.0);
                    const double force = std::pow(ratio, falloff);
                    return LawValue{force, force * ratio};
                },
            .steepness = [](double falloff) { return falloff; },
            .reach = [](double /*folds*/) { return std::numeric_limits<double>::infinity(); },
            .kink = 1,
            .exponentsAt =
                [](double x, double falloff) {
                    return x < 1 ? LawExponents{} : LawExponents{falloff, 0, 1 + falloff};
                }};
}

} // namespace manafield
