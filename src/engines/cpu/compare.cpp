#include "engines/cpu/compare.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/compare.cpp"
#include <hwy/foreach_target.h>

#include "engines/common/real-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manafield::HWY_NAMESPACE {

namespace {

/// The options in `Known` are as in `Fixed`, so that the compiler drops their branches.
template <uint Known, uint Fixed>
vec4 sumOver(const cpu::PairJob& job, Place place, const float* couplings, std::span<const cpu::Span> spans) {
    const uint options = (job.options & ~Known) | Fixed;
    const PairLaw law = job.constants.law;
    const uint* xs = job.particles.x.data();
    const uint* ys = job.particles.y.data();
    Real3 sums(0.0f, 0.0f, 0.0f);
    Real squares(0.0f);
    for (const cpu::Span span : spans)
        for (std::size_t other = span.begin; other < span.end; other += lanes) {
            const Real coupling =
                has(options, coupled)
                    ? hn::GatherIndex(Floats(), couplings,
                                      hn::BitCast(Signeds(), load(&job.particles.polarity[other]).v))
                    : Real(1.0f);
            const Real3 all = addPair({0.0f, 0.0f, 0.0f}, place.x, place.y, load(xs + other), load(ys + other),
                                      coupling, law, options);
            const auto used = hn::FirstN(Floats(), span.end - other);
            const Real3 term(hn::IfThenElseZero(used, all.x.v), hn::IfThenElseZero(used, all.y.v),
                             hn::IfThenElseZero(used, all.z.v));
            sums = Real3(sums.x + term.x, sums.y + term.y, sums.z + term.z);
            squares = squares + term.x * term.x + term.y * term.y;
        }
    return {totalOf(sums.x), totalOf(sums.y), totalOf(sums.z), totalOf(squares)};
}

} // namespace

/// Push x, push y, slope and squares.
glm::dvec4 exactSumsAt(const cpu::PairJob& job, std::size_t slot, float reach) {
    const Place place = job.particles.placeAt(slot);
    const PolarityTerms& terms = job.constants.polarities[job.particles.polarity[slot]];
    const float* couplings = &terms.couplings[0].x;
    const auto sum =
        job.options == fullPrecision ? sumOver<~0U, fullPrecision> : sumOver<fullPrecision, fullPrecision>;
    // A few spans at a time go into a double, so that a long sum loses no digits.
    glm::dvec4 total(0, 0, terms.slopeOffset, 0);
    std::array<cpu::Span, 16> spans{};
    std::size_t listed = 0;
    job.cells.forSpansNear(place, place, reach, [&](cpu::Span span) HWY_ATTR {
        spans[listed++] = span;
        if (listed == spans.size())
            total += sum(job, place, couplings, std::span(spans).first(std::exchange(listed, 0)));
    });
    return total + glm::dvec4(sum(job, place, couplings, std::span(spans).first(listed)));
}

} // namespace manafield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manafield {

HWY_EXPORT(exactSumsAt);

std::vector<shared::Comparison> cpu::compare(const Workers& workers, const PairJob& job, const SumColumns& sums,
                                             const CheckPlan& plan, const ErrorCheck& check,
                                             const WallStage* walls, std::uint32_t wallOptions) {
    constexpr double pairsPerTask = 20'000;
    std::vector<shared::Comparison> comparisons(check.samples);
    const auto compareAll = [&](std::size_t begin, std::size_t end) {
        for (auto i = static_cast<std::uint32_t>(begin); i < end; ++i) {
            const std::uint32_t slot = shared::comparedSlot(i, check.samples, job.cells.size(), check.key);
            const bool beside = walls && walls->besideWalls(slot);
            const glm::vec4 exact =
                beside ? glm::dvec4(0)
                       : HWY_DYNAMIC_DISPATCH(exactSumsAt)(job, slot, static_cast<float>(plan.reach));
            comparisons[i] = {
                {sums.x[slot], sums.y[slot]}, exact, sums.slope[slot], exact.z, exact.w, slot, 0, 0, {}};
            if (beside)
                walls->sumExactly({job.particles, job.cells, job.constants, wallOptions}, comparisons[i]);
        }
    };
    workers.forChunks(check.samples, 1 + static_cast<std::size_t>(pairsPerTask / (plan.candidates + 200)),
                      compareAll);
    return comparisons;
}

} // namespace manafield
#endif
