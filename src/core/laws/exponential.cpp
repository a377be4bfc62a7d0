#include "core/laws/law_kind.hpp"

namespace manafield {

LawKind exponentialLaw() {
    return {.name = "exponential",
            .formula = [](LawShape /*shape*/) { return Formula{shared::scalar::exponentialFormula}; },
            .exactAt =
                [](double x, LawShape /*shape*/) {
                    return LawValue{std::exp(-x), std::exp(-x)};
                },
            .steepness = [](LawShape /*shape*/) { return 1.0; },
            .reach = [](double folds) { return folds; },
            .exponentsAt =
                [](double x, LawShape /*shape*/) {
                    return LawExponents{x, x, x};
                },
            .polynomialReach = 4.6};
}

} // namespace manafield
