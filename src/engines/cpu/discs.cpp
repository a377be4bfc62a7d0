#include "engines/cpu/discs.hpp"

#include "engines/common/constants.hpp"

#include <tuple>

namespace manafield::cpu {

namespace {

/// Calls visit(slot, squared distance) for each particle that the reach covers and accepts.
template <class Visit>
void forCovered(const Drifted& field, const shared::Reach& reach, Visit visit) {
    const glm::vec2 unit = field.world.unit();
    const auto visitSpan = [&](Span span) {
        for (std::uint32_t slot = span.begin; slot < span.end; ++slot) {
            const Place place = field.particles.placeAt(slot);
            const float squared = shared::distanceSquaredBetween(reach.centre, place, unit);
            if (squared < reach.radiusSquared && shared::accepts(reach, place))
                visit(slot, squared);
        }
    };
    if (field.cells.size() > 0)
        field.cells.forSpansNear(reach.centre, reach.centre,
                                 std::sqrt(reach.radiusSquared) + static_cast<float>(field.drift), visitSpan);
    visitSpan({field.cells.size(), static_cast<std::uint32_t>(field.particles.size())});
}

Census countCovered(const Drifted& field, const Disc& disc, bool erasing) {
    Census census;
    forCovered(field, reachOf(field.world, disc), [&](std::uint32_t slot, float) {
        census.count(field.particles.placeAt(slot));
        if (erasing)
            field.particles.remove(slot);
    });
    return census;
}

/// Doubles a disc until it holds a particle.
std::optional<Place> nearestTo(const Drifted& field, const Seeker& seeker) {
    const double spacing = std::sqrt(field.world.area() / static_cast<double>(field.particles.size() + 1));
    for (double radius = 2 * spacing;; radius *= 2) {
        std::optional<std::tuple<float, std::uint64_t, std::uint32_t>> nearest;
        forCovered(field, reachOf(field.world, Disc{seeker.centre, radius, seeker.only}),
                   [&](std::uint32_t slot, float squared) {
                       const std::tuple candidate{squared, field.particles.id[slot], slot};
                       nearest = std::min(nearest.value_or(candidate), candidate);
                   });
        if (nearest)
            return field.particles.placeAt(std::get<std::uint32_t>(*nearest));
        if (radius > 1.01 * field.world.diameter())
            return std::nullopt;
    }
}

} // namespace

Report Discs::resolve(const Drifted& field, const Request& request) {
    Report report;
    for (const Disc& disc : request.erasers)
        report.erased.push_back(countCovered(field, disc, true));
    if (!request.takers.empty())
        report.taken = take(field, request.takers);
    for (const Disc& disc : request.counters)
        report.counted.push_back(countCovered(field, disc, false));
    for (const Seeker& seeker : request.seekers)
        report.nearest.push_back(nearestTo(field, seeker));
    return report;
}

std::vector<Census> Discs::take(const Drifted& field, std::span<const Taker> takers) {
    offerOf_.resize(field.particles.size(), shared::nobody);
    std::vector<shared::Offer> offers;
    for (std::uint32_t taker = 0; taker < takers.size(); ++taker)
        forCovered(field, reachOf(field.world, takers[taker]), [&](std::uint32_t slot, float squared) {
            std::uint32_t& index = offerOf_[slot];
            if (index == shared::nobody) {
                index = static_cast<std::uint32_t>(offers.size());
                offers.push_back({taker, slot, squared});
            } else if (squared < offers[index].distanceSquared) {
                offers[index] = {taker, slot, squared};
            }
        });

    using Ranked = std::tuple<float, std::uint64_t, std::uint32_t>; // distance, id, slot
    std::vector<std::vector<Ranked>> offered(takers.size());
    for (const shared::Offer& offer : offers) {
        offered[offer.taker].emplace_back(offer.distanceSquared, field.particles.id[offer.slot], offer.slot);
        offerOf_[offer.slot] = shared::nobody;
    }

    std::vector<Census> taken(takers.size());
    for (std::size_t taker = 0; taker < takers.size(); ++taker) {
        std::vector<Ranked>& ranked = offered[taker];
        const std::size_t count =
            ranked.size() < takers[taker].minimum ? 0 : std::min(ranked.size(), takers[taker].quota);
        std::nth_element(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(count), ranked.end());
        for (const auto& [squared, id, slot] : std::span(ranked).first(count)) {
            taken[taker].count(field.particles.placeAt(slot));
            field.particles.remove(slot);
        }
    }
    return taken;
}

} // namespace manafield::cpu
