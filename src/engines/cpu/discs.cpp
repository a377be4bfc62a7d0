#include "engines/cpu/discs.hpp"

#include "core/eye.hpp"
#include "engines/common/constants.hpp"

namespace manafield::cpu {

namespace {

std::vector<PlaceTree::Entry> entriesOf(const Columns& particles, Polarity polarity) {
    std::vector<PlaceTree::Entry> entries;
    for (std::uint32_t slot = 0; slot < particles.size(); ++slot)
        if (const Place place = particles.placeAt(slot);
            !shared::isDeleted(place) && particles.polarityAt(slot) == polarity)
            entries.push_back({place, particles.id[slot], slot});
    return entries;
}

} // namespace

template <class Visit>
void Discs::forNear(const Drifted& field, Place low, Place high, float radius, Visit visitSlot) {
    const auto visitSpan = [&](Span span) {
        visits_ += span.end - span.begin;
        for (std::uint32_t slot = span.begin; slot < span.end; ++slot)
            visitSlot(slot);
    };
    if (field.cells.size() > 0)
        field.cells.forSpansNear(low, high, radius + static_cast<float>(field.drift), visitSpan);

    const std::size_t end = field.particles.size();
    constexpr std::size_t visitsPerSort = 3; // what sorting a particle costs, in visits to it
    unindexedVisits_ += end - std::max<std::size_t>(indexedEnd_, field.cells.size());
    if (unindexedVisits_ > visitsPerSort * (end - field.cells.size()) + 1000)
        indexNewcomers(field);
    if (indexedEnd_ > 0)
        newcomerCells_.forSpansNear(low, high, radius, [&](Span span) {
            visits_ += span.end - span.begin;
            for (std::uint32_t i = span.begin; i < span.end; ++i)
                visitSlot(static_cast<std::uint32_t>(newcomers_.id[i]));
        });
    visitSpan({std::max(static_cast<std::uint32_t>(indexedEnd_), field.cells.size()),
               static_cast<std::uint32_t>(end)});
}

template <class Visit>
void Discs::forCovered(const Drifted& field, const shared::Reach& reach, Visit visit) {
    const glm::vec2 unit = field.world.unit();
    const float radius = std::sqrt(reach.radiusSquared);
    const Eye eye(reach.throughWalls != 0 ? nullptr : field.walls, reach.centre, radius);
    const bool bounded = !field.world.wraps;
    const auto visitSlot = [&, x = field.particles.x.data(), y = field.particles.y.data(),
                            polarities = field.particles.polarity.data()](std::uint32_t slot) {
        const Place place(x[slot], y[slot]);
        const float squared = shared::distanceSquaredIn(reach.centre, place, unit, bounded);
        if (squared < reach.radiusSquared && shared::accepts(reach, place, polarities[slot]) && eye.sees(place))
            visit(slot, squared);
    };
    forNear(field, reach.centre, reach.centre, radius, visitSlot);
}

std::vector<Particle> Discs::particlesIn(const Drifted& field, Place low, Place high) {
    std::vector<Particle> inside;
    forNear(field, low, high, 0, [&](std::uint32_t slot) {
        if (shared::isInBox(field.particles.placeAt(slot), low, high))
            inside.push_back(field.particles.at(slot));
    });
    return inside;
}

void Discs::indexNewcomers(const Drifted& field) {
    const std::size_t first = field.cells.size();
    Columns unsorted;
    unsorted.resize(field.particles.size() - first);
    for (std::size_t i = 0; i < unsorted.size(); ++i) {
        unsorted.x[i] = field.particles.x[first + i];
        unsorted.y[i] = field.particles.y[first + i];
        unsorted.id[i] = first + i;
    }
    newcomerCells_.sort(Workers(1), searchGrid(field.world, unsorted.size()), unsorted, newcomers_, false);
    indexedEnd_ = field.particles.size();
    unindexedVisits_ = 0;
}

/// Doubles a disc until it holds a particle.
std::optional<Ranked> Discs::nearestInCells(const Drifted& field, const Seeker& seeker) {
    const double spacing = std::sqrt(field.world.area() / static_cast<double>(field.particles.size() + 1));
    std::optional<Ranked> nearest;
    const Disc widest = seeker.discIn(field.world, field.walls && !field.walls->walls().empty());
    for (double radius = 2 * spacing;; radius *= 2) {
        forCovered(field,
                   reachOf(field.world, Disc{seeker.centre, std::min(radius, widest.radius), seeker.accepts,
                                             seeker.throughWalls}),
                   [&](std::uint32_t slot, float squared) {
                       const Ranked candidate{squared, field.particles.id[slot], slot};
                       nearest = std::min(nearest.value_or(candidate), candidate);
                   });
        if (nearest || radius > std::min(1.01 * field.world.diameter(), widest.radius))
            return nearest;
    }
}

std::vector<std::optional<Place>> Discs::seek(const Drifted& field, std::span<const Seeker> seekers) {
    // Trees give the same answers as cells. They are planted once searching cells has cost as much as they do.
    constexpr std::size_t visitsPerPlanting = 30;
    const std::size_t affordable = visits_ + visitsPerPlanting * field.particles.size();
    ByPolarity<std::optional<PlaceTree>> trees;
    std::vector<std::optional<Place>> found;
    for (const Seeker& seeker : seekers) {
        const bool inCells = visits_ <= affordable || field.walls; // a tree knows nothing of walls and edges
        std::optional<Ranked> nearest = inCells ? nearestInCells(field, seeker) : std::nullopt;
        for (const Polarity polarity : firstPolarities(inCells ? 0 : shared::mostPolarities))
            if (auto& tree = trees[polarity]; isAmong(polarity, seeker.accepts))
                (tree ? *tree : tree.emplace(entriesOf(field.particles, polarity), field.world.unit()))
                    .seek(field.world.placeOf(seeker.centre), nearest);
        found.push_back(nearest ? std::optional(field.particles.placeAt(std::get<std::uint32_t>(*nearest)))
                                : std::nullopt);
    }
    return found;
}

void Discs::resolve(const Drifted& field, const Request& request, Report& report) {
    for (const Disc& disc : request.erasers) {
        Census& erased = report.erased.emplace_back();
        forCovered(field, reachOf(field.world, disc), [&](std::uint32_t slot, float) {
            ++erased[field.particles.polarityAt(slot)];
            if (request.sampled)
                report.seen(Fate::erased)
                    .add({field.particles.placeAt(slot), field.particles.polarityAt(slot),
                          report.erased.size() - 1});
            field.particles.remove(slot);
        });
    }
    if (!request.takers.empty())
        report.taken = take(field, request.takers, request.sampled ? &report.seen(Fate::taken) : nullptr);
    for (const Disc& disc : request.counters) {
        Census& counted = report.counted.emplace_back();
        forCovered(field, reachOf(field.world, disc),
                   [&](std::uint32_t slot, float) { ++counted[field.particles.polarityAt(slot)]; });
    }
    report.nearest = seek(field, request.seekers);
}

std::vector<Census> Discs::takeInTurn(const Drifted& field, std::span<const Taker> takers) {
    std::vector<Census> taken;
    taken.reserve(takers.size());
    for (const Taker& taker : takers) {
        ranked_.clear();
        forCovered(field, reachOf(field.world, taker), [&](std::uint32_t slot, float squared) {
            ranked_.emplace_back(squared, field.particles.id[slot], slot);
        });
        taken.push_back(takeNearest(field, taker, ranked_, 0, nullptr));
    }
    return taken;
}

Census Discs::takeNearest(const Drifted& field, const Taker& taker, std::vector<Ranked>& offers,
                          std::size_t index, Sightings* sightings) {
    const std::size_t count = offers.size() < taker.minimum ? 0 : std::min(offers.size(), taker.quota);
    std::nth_element(offers.begin(), offers.begin() + static_cast<std::ptrdiff_t>(count), offers.end());
    Census taken;
    for (const auto& [squared, id, slot] : std::span(offers).first(count)) {
        ++taken[field.particles.polarityAt(slot)];
        if (sightings)
            sightings->add({field.particles.placeAt(slot), field.particles.polarityAt(slot), index});
        field.particles.remove(slot);
    }
    return taken;
}

std::vector<Census> Discs::take(const Drifted& field, std::span<const Taker> takers, Sightings* sightings) {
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

    std::vector<std::vector<Ranked>> offered(takers.size());
    for (const shared::Offer& offer : offers) {
        offered[offer.taker].emplace_back(offer.distanceSquared, field.particles.id[offer.slot], offer.slot);
        offerOf_[offer.slot] = shared::nobody;
    }

    std::vector<Census> taken(takers.size());
    for (std::size_t taker = 0; taker < takers.size(); ++taker)
        taken[taker] = takeNearest(field, takers[taker], offered[taker], taker, sightings);
    return taken;
}

} // namespace manafield::cpu
