#include "core/laws/law_kind.hpp"

namespace manafield {

/// Particle Life's: it rises from the core to a peak, and falls to 0 at the range.
LawKind tentLaw() {
    return {.name = "tent",
            .beginsAtCore = true,
            .formula =
                [](LawShape /*shape*/) {
                    return Formula{shared::scalar::tentFormula, 1};
                },
            .exactAt =
                [](double x, LawShape shape) {
                    const bool inside = x > shape.core * (1 + edgeMargin) && x < 1 - edgeMargin;
                    return LawValue{std::max(0.0, 1 - std::abs(2 * x - shape.core - 1) / (1 - shape.core)),
                                    inside ? 1.0 : 0.0};
                },
            .steepness = [](LawShape shape) { return 2 / (1 - shape.core); },
            .reach = [](double /*folds*/) { return 1.0; },
            .jagged = true};
}

} // namespace manafield
