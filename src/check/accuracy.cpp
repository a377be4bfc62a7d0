#include "check/accuracy.hpp"

#include <glm/geometric.hpp>

namespace manafield {

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double infiniteIfNan(double value) {
    return std::isnan(value) ? infinity : value;
}

PushError errorAgainst(std::span<const reference::ExactPush> expected, std::span<const Push> found,
                       double scale) {
    PushError error;
    double worstCrowd = 0;
    for (const reference::ExactPush& right : expected) {
        const Push* push = findById(found, right.id);

        const double miss =
            push ? infiniteIfNan(glm::distance(push->push, right.push)) / right.allowance : infinity;
        const double crowdMiss = push ? infiniteIfNan(std::abs(push->crowd / right.crowd - 1)) /
                                            std::min(right.allowance, wallAllowance)
                                      : infinity;
        error.rms += std::pow(miss / scale, 2);
        error.crowdRms += crowdMiss * crowdMiss;
        if (const double relative = miss / std::max(scale, glm::length(right.push)); relative > error.worst) {
            error.worst = relative;
            error.worstParticle = right.id;
        }
        if (crowdMiss > worstCrowd) {
            worstCrowd = crowdMiss;
            error.worstCrowdParticle = right.id;
        }
    }
    const auto count = static_cast<double>(std::max<std::size_t>(expected.size(), 1));
    error.rms = std::sqrt(error.rms / count);
    error.crowdRms = std::sqrt(error.crowdRms / count);
    return error;
}

} // namespace

ExactSample::ExactSample(const Snapshot& snapshot, const Workers& workers, double pairs)
    : ground_{snapshot.state.scene.world, WallMap::of(snapshot.state.scene.world, snapshot.state.scene.walls)} {
    const std::vector<Particle>& particles = snapshot.particles;
    const Scene& scene = snapshot.state.scene;
    const auto count = static_cast<double>(particles.size());
    const double size = std::min(std::max(std::floor(pairs / (count + 1)), 128.0), count);
    std::vector<Particle> picked(static_cast<std::size_t>(size));
    for (std::size_t i = 0; i < picked.size(); ++i) {
        // One from each stretch of the list: every particle when the sample is all of them.
        const auto bound = [&](std::size_t stretch) { return stretch * particles.size() / picked.size(); };
        picked[i] = particles[bound(i) + KeyedRandom(scene.seed).keyed(i).bits() % (bound(i + 1) - bound(i))];
    }
    reference::Pushes summed;
    summed.prepare(ground_, scene.rules, picked, workers);
    exact_.resize(picked.size());
    workers.forEach(exact_.size(), [&](std::size_t i) { exact_[i] = summed.on(picked[i], particles); });

    double pushes = 0;
    double squares = 0;
    for (const reference::ExactPush& exact : exact_) {
        pushes += glm::dot(exact.push, exact.push);
        squares += exact.squares;
    }
    const double negligible = negligiblePush * scene.rules.fullStrength() + 1e-30;
    scale_ = std::max(std::sqrt(std::max(pushes, squares) / std::max(size, 1.0)), negligible);
    // In a random scatter the two sums are equal. Pushes add up to more only where the density slopes.
    const bool even = pushes <= 2 * squares && clumpingOf(scene.world, particles) <= 1.25;
    allowed_ = scene.rules.tolerance * (even ? 1 : unevenAllowance);
}

PushError ExactSample::errorOf(std::span<const Push> sortedById) const {
    return errorAgainst(pushes(), sortedById, scale_);
}

PushError ExactSample::difference(std::span<const Push> sortedById,
                                  std::span<const Push> otherSortedById) const {
    std::vector<reference::ExactPush> others;
    for (const Push& other : ground_.map ? std::span<const Push>() : otherSortedById)
        others.push_back({other});
    for (const reference::ExactPush& exact : ground_.map ? pushes() : std::span<const reference::ExactPush>())
        if (const Push* other = findById(otherSortedById, exact.id))
            others.push_back({*other, 0, exact.allowance});
    return errorAgainst(others, sortedById, scale_);
}

} // namespace manafield
