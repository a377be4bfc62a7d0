#pragma once

#include "engines/reference/stages.hpp"
#include "platform/workers.hpp"
#include "sim/state.hpp"

namespace manafield {

/// How far one set of pushes is from another, as shares of the scale that docs/rules.md defines.
struct PushError {
    double rms = 0;
    /// Against the larger of the scale and the particle's own push.
    double worst = 0;
    std::uint64_t worstParticle = 0;
    double crowdRms = 0;
    std::uint64_t worstCrowdParticle = 0;
};

/// The exact pushes on every particle of a small field, or on a seeded sample of a large one.
class ExactSample {
public:
    /// Takes as many particles as `pairs` evaluations pay for, and at least 128.
    ExactSample(const Snapshot& snapshot, const Workers& workers, double pairs);

    std::span<const reference::ExactPush> pushes() const { return exact_; }
    const reference::Ground& ground() const { return ground_; }
    /// The RMS error that the rules allow: the tolerance, or five times that where the field is not even.
    double allowed() const { return allowed_; }
    /// What errors are relative to, in units/s.
    double scale() const { return scale_; }
    PushError errorOf(std::span<const Push> sortedById) const;
    /// Between two engines, over every particle. Among walls it is over the sample, whose allowances are known.
    PushError difference(std::span<const Push> sortedById, std::span<const Push> otherSortedById) const;

private:
    reference::Ground ground_;
    std::vector<reference::ExactPush> exact_;

    double scale_ = 0;
    double allowed_ = 0;
};

template <class Item>
std::vector<Item> sortedById(std::vector<Item> items) {
    std::sort(items.begin(), items.end(), [](const Item& a, const Item& b) { return a.id < b.id; });
    return items;
}

/// Null if there is none.
template <class Item>
const Item* findById(std::span<const Item> sorted, std::uint64_t id) {
    const auto found =
        std::partition_point(sorted.begin(), sorted.end(), [&](const Item& item) { return item.id < id; });
    return found != sorted.end() && found->id == id ? &*found : nullptr;
}

} // namespace manafield
