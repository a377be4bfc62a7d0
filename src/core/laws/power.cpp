#include "core/laws/law_kind.hpp"
#include <limits>

namespace manafield {

/// At full strength within the range, and falling as a power of the distance beyond.
LawKind powerLaw() {
    return {.name = "power",
            .hasFalloff = true,
            .formula =
                [](LawShape shape) {
                    return shape.falloff == 2 ? Formula{shared::scalar::inverseSquareFormula}
                                              : Formula{shared::scalar::powerFormula, 2.5};
                },
            .exactAt =
                [](double x, LawShape shape) {
                    const double ratio = 1 / std::max(x, 1.0);
                    const double force = std::pow(ratio, shape.falloff);
                    return LawValue{force, force * ratio};
                },
            // Never 0, because the core's slope is measured by it.
            .steepness = [](LawShape shape) { return std::max(shape.falloff, 1e-12); },
            .reach = [](double /*folds*/) { return std::numeric_limits<double>::infinity(); },
            .kink = 1,
            .exponentsAt =
                [](double x, LawShape shape) {
                    return x < 1 ? LawExponents{} : LawExponents{shape.falloff, 0, 1 + shape.falloff};
                }};
}

} // namespace manafield
