#include "engines/cpu/reactions.hpp"

#include "core/eye.hpp"
#include "engines/cpu/place_tree.hpp"

namespace manafield::cpu {

std::optional<Reactions::Change> Reactions::meetingOf(const PairJob& job, std::uint32_t slot) const {
    const Columns& particles = job.particles;
    const std::uint32_t partner = partners_[slot];
    if (partner == shared::nobody || partners_[partner] != slot ||
        !shared::pairMeets(job.constants.meetingChance, keyOfId(particles.id[slot]),
                           keyOfId(particles.id[partner]), job.constants.chanceKey))
        return std::nullopt;
    const std::uint32_t own = particles.polarity[slot];
    const std::uint32_t other = particles.polarity[partner];
    const std::uint32_t next = shared::afterMeeting(job.constants.polarities[own].meets, other);
    if (next == own)
        return std::nullopt;
    const auto fate = static_cast<Fate>(
        shared::fateOfMeeting(next, shared::afterMeeting(job.constants.polarities[other].meets, own)));
    return Change{slot, fate, static_cast<Polarity>(next),
                  fate == Fate::met || shared::standsForItsPair(own, slot, other, partner)};
}

void Reactions::keepInSight(const Workers& workers, const PairJob& job, const WallMap& walls, float reach) {
    const Columns& particles = job.particles;
    workers.forChunks(particles.size(), 2048, [&](std::size_t begin, std::size_t end) {
        for (std::size_t slot = begin; slot < end; ++slot) {
            std::uint32_t& partner = partners_[slot];
            const Place place = particles.placeAt(slot);
            const auto tileOf = [&](std::size_t other) {
                return shared::scalar::tileUnder(particles.placeAt(other), walls.grid().tiles);
            };
            const auto squaredTo = [&](std::size_t other) {
                return shared::distanceSquaredIn(place, particles.placeAt(other), job.constants.grid.unit,
                                                 !walls.world().wraps);
            };
            if (partner == shared::nobody)
                continue;
            const bool direct =
                walls.world().wraps ||
                squaredTo(partner) <= 1.001f * shared::distanceSquaredBetween(place, particles.placeAt(partner),
                                                                              job.constants.grid.unit);
            if (direct && tileOf(partner) == tileOf(slot) && !walls.blocks(place))
                continue;
            const Eye eye(&walls, place, reach);
            if (direct && eye.sees(particles.placeAt(partner)))
                continue;
            Ranked nearest{reach * reach, 0, shared::nobody};
            job.cells.forSpansNear(place, place, reach, [&](Span span) {
                for (std::uint32_t other = span.begin; other < span.end; ++other)
                    if (const Ranked candidate{squaredTo(other), particles.id[other], other};
                        other != slot && candidate < nearest && std::get<float>(candidate) < reach * reach &&
                        isAmong(particles.polarityAt(other),
                                job.constants.polarities[particles.polarity[slot]].partners) &&
                        eye.sees(particles.placeAt(other)))
                        nearest = candidate;
            });
            partner = std::get<std::uint32_t>(nearest);
        }
    });
}

void Reactions::run(const Workers& workers, const PairJob& job, const WallMap* walls,
                    std::span<const float> reaches, bool sampled, Columns& particles, Report& report) {
    partners_.assign(reaches.empty() ? 0 : particles.size(), shared::nobody);
    for (const float reach : reaches) {
        findPartners(workers, job, reach, partners_);
        if (walls)
            keepInSight(workers, job, *walls, reach);
    }

    // All are decided before any is made, because a meeting reads the partner's polarity.
    constexpr std::size_t chunk = 8192;
    std::vector<std::vector<Change>> changes(particles.size() / chunk + 1);
    workers.forChunks(particles.size(), chunk, [&](std::size_t begin, std::size_t end) {
        std::vector<Change> found;
        for (auto slot = static_cast<std::uint32_t>(begin); slot < end; ++slot) {
            const shared::PolarityTerms& own = job.constants.polarities[particles.polarity[slot]];
            if (const auto met = partners_.empty() ? std::nullopt : meetingOf(job, slot))
                found.push_back(*met);
            else if (own.expiry > 0 &&
                     shared::happens(own.expiry, keyOfId(particles.id[slot]), job.constants.chanceKey))
                found.push_back({slot, Fate::expired, static_cast<Polarity>(own.becomes), true});
        }
        changes[begin / chunk] = std::move(found);
    });

    for (const std::vector<Change>& some : changes)
        for (const auto [slot, fate, into, shown] : some) {
            report.noteReaction(fate, particles.placeAt(slot), particles.polarityAt(slot), into,
                                shown && sampled);
            if (into == Polarity::none)
                particles.remove(slot);
            else
                particles.polarity[slot] = indexOf(into);
        }
}

} // namespace manafield::cpu
