#include "core/force_law.hpp"

namespace manafield {

LawExponents ForceLaw::exponentsAt(double distance) const {
    const double x = distance / range;
    return kind().exponentsAt ? kind().exponentsAt(x, shape) : estimatedExponents(kind(), x, shape);
}

LawExponents estimatedExponents(const LawKind& kind, double x, LawShape shape) {
    constexpr double step = 1e-3; // in ln x
    const auto logarithmsAt = [&](double shift) {
        const LawValue value = kind.exactAt(x * std::exp(shift), shape);
        return glm::log(glm::dvec2(value.force, value.slope));
    };
    const glm::dvec2 first = (logarithmsAt(-step) - logarithmsAt(step)) / (2 * step);
    const double bend = (2 * logarithmsAt(0).x - logarithmsAt(-step).x - logarithmsAt(step).x) / (step * step);
    return std::isfinite(first.x + first.y + bend) ? LawExponents{first.x, bend, first.y} : LawExponents{};
}

} // namespace manafield
