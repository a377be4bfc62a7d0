#include "engines/gpu/results.hpp"

#include "platform/gl_error.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>

namespace manafield::gpu {

namespace {

void expect(bool sensible, std::string_view what) {
    if (!sensible)
        throw gl::Fault(fmt::format("{} ({})", gl::nonsenseWords, what));
}

bool allFinite(std::initializer_list<float> values) {
    return std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); });
}

Census censusAt(const std::uint32_t* counts, PolaritySet possible) {
    Census census;
    std::copy_n(counts, census.counts.size(), census.counts.begin());
    expect((census.present() & ~possible) == 0, "a polarity that no particle has");
    return census;
}

/// Returns how many particles they deleted.
std::size_t readReactions(Report& report, const shared::Totals& totals, std::size_t living,
                          PolaritySet possible) {
    std::size_t deleted = 0;
    for (std::size_t fate = 0; fate < shared::reactions; ++fate) {
        const Turnover& turnover =
            report.reactions.at(fate) = {censusAt(&totals.left[fate * shared::mostPolarities], possible),
                                         censusAt(&totals.entered[fate * shared::mostPolarities], possible)};
        expect(turnover.entered.total() <= turnover.left.total() && turnover.left.total() <= living,
               "impossible reactions");
        deleted += turnover.deleted();
    }
    expect(report.turnover(Fate::annihilated).deleted() % 2 == 0, "impossible reactions");
    return deleted;
}

void readSightings(Report& report, const Results& results, const shared::StepConstants& constants,
                   std::size_t living, PolaritySet possible) {
    const std::array<std::size_t, shared::fates> causes{1, 1, 1, report.erased.size(), report.taken.size()};
    for (std::size_t fate = 0; fate < shared::fates; ++fate) {
        const std::uint32_t seen = results.totals.sampled[fate];
        expect(seen <= constants.sampling * living, "too many events");
        for (std::size_t i = 0; i < std::min(seen, shared::sampleSize); ++i) {
            const shared::Tally& row = results.tallies[constants.reachEnds.w + fate * shared::sampleSize + i];
            const auto polarity = static_cast<Polarity>(std::min(row.polarity, shared::mostPolarities));
            expect(row.reach < causes.at(fate) && isAmong(polarity, possible), "an event with no cause");
            report.sightings.at(fate).add({row.nearestPlace, polarity, row.reach});
        }
    }
}

} // namespace

Results::Results(std::span<const shared::Tally> rows) : tallies(rows.begin() + rowsOfTotals, rows.end()) {
    std::memcpy(static_cast<void*>(&totals), rows.data(), sizeof(totals));
}

std::size_t rowsFor(const shared::StepConstants& constants) {
    return rowsOfTotals + constants.reachEnds.w +
           std::size_t{constants.sampling} * shared::fates * shared::sampleSize;
}

void requireSorted(const shared::Totals& totals, std::size_t living) {
    expect(totals.sorted == living && totals.mostCandidates <= living, "a wrong count of particles");
}

Report reportOf(const Results& results, const shared::StepConstants& constants, std::size_t living,
                PolaritySet possible) {
    const shared::Totals& totals = results.totals;
    const glm::uvec4 ends = constants.reachEnds;
    Report report;

    report.closePairs = std::uint64_t{totals.closePairs.y} << 32U | totals.closePairs.x;
    expect(totals.unsound == 0, "velocities that are not numbers");
    expect(totals.offers <= living && report.closePairs <= living * living, "impossible totals");

    report.withered = censusAt(totals.withered, possible);
    std::size_t deleted = readReactions(report, totals, living, possible) + report.withered.total();
    for (std::uint32_t i = 0; i < ends.w; ++i) {
        const shared::Tally& tally = results.tallies[i];
        const Census found = censusAt(tally.found, possible);
        const bool taker = i >= ends.x && i < ends.y;
        expect(found.total() <= (taker ? tally.offered : living) && tally.offered <= totals.offers &&
                   !shared::isDeleted(tally.nearestPlace),
               "an impossible tally");
        deleted += i < ends.y ? found.total() : 0;
        if (i >= ends.z)
            report.nearest.push_back(tally.nearestDistance != 0 ? std::optional(tally.nearestPlace)
                                                                : std::nullopt);
        else
            (i < ends.x ? report.erased : taker ? report.taken : report.counted).push_back(found);
    }
    expect(deleted <= living, "more deletions than particles");
    readSightings(report, results, constants, living, possible);
    return report;
}

std::vector<shared::Comparison> comparisonsOf(const Results& results, const shared::StepConstants& constants,
                                              std::size_t count) {
    std::vector<shared::Comparison> comparisons(count);
    std::memcpy(static_cast<void*>(comparisons.data()), &results.tallies.at(rowsFor(constants) - rowsOfTotals),
                count * sizeof(shared::Comparison));
    for (const shared::Comparison& each : comparisons) {
        expect(allFinite({each.push.x, each.push.y, each.exactPush.x, each.exactPush.y, each.slope,
                          each.squares, each.hiddenLoad}) &&
                   each.exactSlope > 0.5f && each.slot < constants.count, // a particle's own slope is 1
               "impossible pushes");
    }
    return comparisons;
}

void requireSense(std::span<const Particle> particles, std::size_t living, std::uint64_t highestId,
                  PolaritySet polarities) {
    expect(particles.size() == living, "a wrong count of particles");
    // Memory that was wiped or never written repeats one value.
    std::size_t repeatedIds = 0;
    std::size_t blankPlaces = 0;
    bool possible = true;
    for (std::size_t i = 0; i < particles.size(); ++i) {
        const Particle& particle = particles[i];
        const glm::vec2 speed = glm::abs(particle.velocity);
        possible = possible && particle.polarity < Polarity::none && isAmong(particle.polarity, polarities) &&
                   particle.id <= highestId && speed.x <= largestSpeed && speed.y <= largestSpeed;
        repeatedIds += i > 0 && particle.id == particles[i - 1].id ? 1U : 0U;
        blankPlaces += particle.place == Place(0) ? 1U : 0U;
    }
    expect(possible && repeatedIds == 0 && blankPlaces <= std::max<std::size_t>(living / 2, 4),
           "impossible particles");
}

void requireSense(const Patches& patches, const PatchGrid& grid, std::size_t living) {
    std::size_t total = 0;
    const std::uint32_t groups = grid.groupCount();
    for (std::size_t cell = 0; cell < grid.size(); ++cell)
        for (std::uint32_t group = 0; group < groups; ++group)
            total += patches.count(cell, group);
    expect(total == living, "a wrong count of particles");
}

void requireSense(std::span<const shared::Sums> sums) {
    for (const shared::Sums& each : sums)
        expect(allFinite({each.push.x, each.push.y, each.slope}) && each.partner == shared::nobody,
               "impossible pushes");
}

} // namespace manafield::gpu
