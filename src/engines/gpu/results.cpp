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

void readLosses(Report& report, const Results& results, const shared::StepConstants& constants,
                std::size_t living) {
    const std::array<std::size_t, shared::fates> causes{1, report.erased.size(), report.taken.size()};
    for (std::size_t fate = 0; fate < shared::fates; ++fate) {
        const std::uint32_t lost = results.totals.sampled[fate];
        expect(lost <= constants.sampling * living, "too many losses");
        for (std::size_t i = 0; i < std::min(lost, shared::sampleSize); ++i) {
            const shared::Tally& loss = results.tallies[constants.reachEnds.w + fate * shared::sampleSize + i];
            expect(loss.found.x < causes.at(fate), "a loss with no cause");
            report.losses.at(fate).add({loss.nearestPlace, loss.found.x});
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

Report reportOf(const Results& results, const shared::StepConstants& constants, std::size_t living) {
    const shared::Totals& totals = results.totals;
    const glm::uvec4 ends = constants.reachEnds;
    Report report;
    report.annihilatedPairs = totals.annihilated / 2;
    report.closePairs = std::uint64_t{totals.closePairs.y} << 32U | totals.closePairs.x;
    expect(totals.unsound == 0, "velocities that are not numbers");
    expect(totals.annihilated % 2 == 0 && totals.offers <= living && report.closePairs <= living * living,
           "impossible totals");

    std::size_t deleted = totals.annihilated;
    for (std::uint32_t i = 0; i < ends.w; ++i) {
        const shared::Tally& tally = results.tallies[i];
        const Census found{tally.found.x, tally.found.y};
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
    readLosses(report, results, constants, living);
    return report;
}

std::vector<shared::Comparison> comparisonsOf(const Results& results, const shared::StepConstants& constants) {
    std::vector<shared::Comparison> comparisons;
    for (const shared::Tally& row : std::span(results.tallies).subspan(rowsFor(constants) - rowsOfTotals)) {
        const shared::Comparison& each = comparisons.emplace_back(std::bit_cast<shared::Comparison>(row));
        expect(allFinite(
                   {each.push.x, each.push.y, each.exactPush.x, each.exactPush.y, each.slope, each.squares}) &&
                   each.exactSlope > 0.5f && each.slot < constants.count, // a particle's own slope is 1
               "impossible pushes");
    }
    return comparisons;
}

void requireSense(std::span<const Particle> particles, std::size_t living, std::uint64_t highestId) {
    expect(particles.size() == living, "a wrong count of particles");
    // Memory that was wiped or never written repeats one value.
    std::size_t repeatedIds = 0;
    std::size_t blankPlaces = 0;
    bool possible = true;
    for (std::size_t i = 0; i < particles.size(); ++i) {
        const Particle& particle = particles[i];
        const glm::vec2 speed = glm::abs(particle.velocity);
        possible = possible && particle.id <= highestId && speed.x <= largestSpeed && speed.y <= largestSpeed;
        repeatedIds += i > 0 && particle.id == particles[i - 1].id ? 1U : 0U;
        blankPlaces += particle.place == Place(0) ? 1U : 0U;
    }
    expect(possible && repeatedIds == 0 && blankPlaces <= std::max<std::size_t>(living / 2, 4),
           "impossible particles");
}

void requireSense(std::span<const Patch> patches, std::size_t living) {
    std::size_t total = 0;
    for (const Patch patch : patches)
        total += std::size_t{patch.x} + patch.y;
    expect(total == living, "a wrong count of particles");
}

void requireSense(std::span<const shared::Sums> sums) {
    for (const shared::Sums& each : sums)
        expect(allFinite({each.push.x, each.push.y, each.slope}) && each.partner == shared::nobody,
               "impossible pushes");
}

} // namespace manafield::gpu
