#include "engines/common/error_model.hpp"

#include "engines/common/smooth_part.hpp"

#include <glm/geometric.hpp>

#include <numbers>

namespace manafield {

namespace {

/// Forces under e^-this of the strength vanish in single precision beside any other motion.
constexpr double horizonFolds = 18;

/// The mean squared error of depositing and gathering with quadratic B-splines, at the middle of six samples
/// one node apart. A wave of phase step a has the error 2 (a / (2 pi - a))^3; the third difference gives its
/// leading term, and the fifth is weighted to follow it to near the Nyquist limit. A kink has waves
/// beyond that limit, which differences fold down; `roughness` makes up for them.
double aliasingOf(const std::array<glm::dvec2, 6>& s, double roughness) {
    const glm::dvec2 third = s[4] - s[1] - 3.0 * (s[3] - s[2]);
    const glm::dvec2 fifth = s[5] - s[0] - 5.0 * (s[4] - s[1]) + 10.0 * (s[3] - s[2]);
    return glm::dot(third, third) * 2 / 30240 + glm::dot(fifth, fifth) * 1.2e-4 * roughness;
}

/// The midpoint rule on [0, end], with steps that shrink to `finest` beside each of the kinks.
template <class Integrand>
double integrate(double end, double finest, std::initializer_list<double> kinks, Integrand integrand) {
    double sum = 0;
    for (double at = 0; at < end;) {
        double toKink = end;
        for (const double kink : kinks)
            toKink = std::min(toKink, std::abs(at - kink));
        const double step = std::min(std::max(finest, 0.4 * toKink), end - at);
        sum += step * integrand(at + step / 2);
        at = step < finest ? end : at + step;
    }
    return sum;
}

} // namespace

ErrorModel::ErrorModel(const ForceLaw& law, const Torus& world, double density, double occupied)
    : law_(law), world_(world), occupied_(occupied), density_(density),
      inRange_(density * law.range * law.range) {
    // Six nearest neighbours of a hexagonal lattice, or two in a strip too thin for one; then a continuum.
    const double inPlane = 1.075 / std::sqrt(density);
    const double inStrip = 1 / (density * world.shorterSide());
    const double neighbours = std::clamp(density * world.area() - 1, 1.0, inStrip > inPlane ? 2.0 : 6.0);
    const double spacing = std::max(inPlane, inStrip);
    const double horizon = law.shortRanged() ? law.reach(horizonFolds) : spacing;
    const double nearest = unitLawAt(law, std::min({spacing, horizon, world.diameter()})).x;
    const double onLattice = neighbours * nearest * nearest / density + beyond(1.39 * spacing, 2, 0);
    scale_ = std::max(std::min(onLattice, beyond(0, 2, 0)), 1e-60);
}

double ErrorModel::beyond(double distance, int forcePower, int distancePower) const {
    const auto ring = [&](double further) {
        const double r = distance + further;
        const Point edge = glm::min(world_.size() / (2 * r), 1.0);
        const double arcInsideWorld = 4 * r * std::max(std::asin(edge.y) - std::acos(edge.x), 0.0);
        return std::pow(unitLawAt(law_, r).x, forcePower) * std::pow(r, distancePower) * arcInsideWorld;
    };
    const double scale = law_.shortRanged() ? law_.range : std::max(distance, law_.range);
    const double finest = std::clamp(scale / 8, world_.diameter() * 1e-9, world_.diameter() / 64);
    return integrate(world_.diameter() - distance, finest, {0}, ring);
}

double ErrorModel::ofCutoff(double cutoff, bool mixed) const {
    // On a slope of density the push is the integral of f r, and the omitted part of that all points one way.
    // It outweighs the noise only with many particles in range, and there the rules allow five times the
    // tolerance.
    const double onSlope = beyond(cutoff, 1, 1) / std::max(beyond(0, 1, 1), 1e-60);
    // Annihilation leaves domains of one polarity. Beside a border, those omitted pushes all point one way too,
    // while the field still counts as even. Borders dense enough to outweigh that make it uneven.
    const double atBorder = mixed ? 0.4 * beyond(cutoff, 1, 0) * std::sqrt(density_ / scale_) : 0;
    const double noise = std::sqrt(beyond(cutoff, 2, 0) / scale_);
    return std::max(
        {noise, onSlope * std::min(inRange_ / 2, 1.0) / unevenAllowance, std::min(atBorder, 3 * noise)});
}

double ErrorModel::aliasingAlong(int axis, double spacing, double cutoff) const {
    const SmoothPart smooth(law_, world_, cutoff);
    const Point half = world_.size() / 2.0;
    const Point end = glm::min(half, cutoff + 4 * spacing + law_.reach(12));
    const double kink = std::max(law_.kink(), cutoff);

    const auto line = [&](double across) {
        const auto crossing = [&](double radius) {
            return std::sqrt(std::max(radius * radius - across * across, 0.0));
        };
        const auto aliasingAt = [&](double along) {
            std::array<glm::dvec2, 6> samples{};
            glm::vec2 offset(static_cast<float>(across));
            for (std::size_t i = 0; i < samples.size(); ++i) {
                offset[axis] = static_cast<float>(along + (static_cast<double>(i) - 2.5) * spacing);
                samples.at(i) = smooth.at(offset);
            }
            const bool atFade = along > 0.9 * half[axis] - 2.5 * spacing;
            const bool atKink = law_.kink() > std::max(cutoff - spacing, 0.0) &&
                                std::abs(along - crossing(law_.kink())) < 3 * spacing;
            const double unresolved = std::clamp(spacing / (0.05 * half[axis]), 1.0, 3.0);
            // A kink needs a roughness of 8. The fade's gets more: a field that feels it settles into a pattern
            // aligned with it, whose errors add up.
            return aliasingOf(samples, atFade ? 100 * unresolved : atKink ? 8 : 1);
        };
        return integrate(end[axis], spacing, {crossing(cutoff), crossing(kink), 0.9 * half[axis], half[axis]},
                         aliasingAt);
    };
    return 4 * integrate(end[1 - axis], std::min(cutoff, half[1 - axis]) / 4, {0, kink}, line);
}

double ErrorModel::ofMesh(glm::uvec2 mesh, double cutoff) const {
    const Point spacing = world_.size() / Point(mesh);
    // The mesh errs most between close pairs, and a clump has no others to dilute them.
    const double scale = std::min(scale_, std::max(occupied_, cutoff * cutoff));
    // Under a steep power law the error sits in a thin ring, which a settled shell of neighbours may fill.
    const double shell = std::min(1 + 0.2 * law_.shape.falloff, 1.9);
    // With many particles in range, the errors of neighbouring pairs are not quite independent.
    const double dense = 1 + 0.1 * std::min(inRange_ / 50, 1.0);
    return shell * dense *
           std::sqrt((aliasingAlong(0, spacing.x, cutoff) + aliasingAlong(1, spacing.y, cutoff)) / scale);
}

} // namespace manafield
