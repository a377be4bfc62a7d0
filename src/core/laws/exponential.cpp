#include "core/laws/law_kind.hpp"

namespace manafield {

LawKind exponentialLaw() {
    return {.name = "exponential",
            .formula = [](double /*falloff*/) { return Formula{shared::scalar::exponentialFormula}; },
            .exactAt =
                [](double x, double /*falloff*/) {
                    return LawValue{std::exp(-x), std::exp(-x)};
                },
            .steepness = [](double /*falloff*/) { return 1.0; },
            .reach = [](double folds) { return folds; },
            .exponentsAt =
                [](double x, double /*falloff*/) {
                    return LawExponents{x, x, x};
                },
            .polynomialReach = 4.6};
}

} // namespace manafield
