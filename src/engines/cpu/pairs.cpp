#include "engines/cpu/pairs.hpp"

#include <array>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/pairs.cpp"
#include <hwy/foreach_target.h>

#include "engines/cpu/blocks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manafield::HWY_NAMESPACE {

namespace {

/// The options in `Known` are as in `Fixed`, so that the compiler drops their branches. The rest are read as it
/// runs.
template <uint Known, uint Fixed>
void addAll(const cpu::PairJob& job, const Blocks& block, const BlockCouplings& couplings,
            std::span<const uint> candidates, Real3& total) {
    const uint options = (job.options & ~Known) | Fixed;
    const Whole x = block.x();
    const Whole y = block.y();
    const uint* xs = job.particles.x.data();
    const uint* ys = job.particles.y.data();
    const uint* polarities = job.particles.polarity.data();
    const auto couplingOf = [&](uint first, uint last) HWY_ATTR {
        return has(options, coupled) ? couplings.from(polarities[first], polarities[last]) : Real(1.0f);
    };
    constexpr std::size_t atOnce = lanes / blockSize;
    Real3 sums(0.0f, 0.0f, 0.0f);
    if (candidates.size() % atOnce != 0) {
        const uint odd = candidates.back();
        sums = addPair(sums, x, y, xs[odd], ys[odd], couplingOf(odd, odd), job.constants.law, options);
        sums = Real3(sums.x * 0.5f, sums.y * 0.5f, sums.z * 0.5f); // both copies of the block took it
    }
    for (std::size_t i = 0; i + atOnce <= candidates.size(); i += atOnce) {
        const uint first = candidates[i];
        const uint last = candidates[i + atOnce - 1];
        sums = addPair(sums, x, y, halves(xs[first], xs[last]), halves(ys[first], ys[last]),
                       couplingOf(first, last), job.constants.law, options);
    }
    total = Real3(total.x + sums.x, total.y + sums.y, total.z + sums.z);
}

/// A loop of its own for each of the common options, with couplings and without. A core comes with them.
template <uint... Common>
auto loopFor(uint options) {
    auto* loop = addAll<0, 0>;
    const auto suits = [&](uint common) { return options == common || options == (common | withoutSlope); };
    ((loop = suits(Common | coupled) ? addAll<~0U, Common | coupled> : suits(Common) ? addAll < ~0U,
      (Common & withCore) != 0 ? Common | coupled : Common > : loop),
     ...);
    return loop;
}

} // namespace

std::size_t simdLanes() {
    return lanes;
}

void sumPairs(const cpu::PairJob& job, cpu::SumColumns& columns, std::size_t begin, std::size_t end) {
    constexpr uint near = withCutoff | lessSmoothPart;
    constexpr uint square = inverseSquareFormula * formulaUnit;
    constexpr uint tent = tentFormula * formulaUnit | withCore | fullPrecision;
    const auto addCandidates = loopFor<0, withFade, square | withFade, withCutoff, near, near | fittedNearPart,
                                       near | square, withCutoff | withCore, near | fittedNearPart | withCore,
                                       tent, tent | withCutoff, tent | withCutoff | withoutSlope>(job.options);
    BlockCouplings couplings(job);
    const bool offsetSlopes =
        std::any_of(std::begin(job.constants.polarities), std::end(job.constants.polarities),
                    [](const PolarityTerms& terms) { return terms.slopeOffset != 0; });
    for (Blocks block(job, has(job.options, withCutoff) ? job.constants.cutoff : everywhere, begin, end);
         block.next();) {
        if (has(job.options, coupled))
            couplings.turnTo(block);
        Real3 sums(0.0f, 0.0f, 0.0f);
        block.forCandidates([&](std::span<const uint> slots)
                                HWY_ATTR { addCandidates(job, block, couplings, slots, sums); });
        const bool adding = has(job.options, lessSmoothPart);
        deposit(sums.x, &columns.x[block.slot()], block.size(), adding);
        deposit(sums.y, &columns.y[block.slot()], block.size(), adding);
        deposit(sums.z, &columns.slope[block.slot()], block.size(), adding);
    }
    for (std::size_t slot = begin; slot < end && offsetSlopes; ++slot)
        columns.slope[slot] += job.constants.polarities[job.particles.polarity[slot]].slopeOffset;
}

namespace {

/// The nearest candidate so far of each lane.
struct Nearest {
    Real squared;
    Whole slot;

    /// Of two that are equally near, the one with the lower id.
    SHARED void offer(Real otherSquared, Whole otherSlot, const std::uint64_t* ids) {
        auto nearer = hn::Lt(otherSquared.v, squared.v);
        if (const auto tied = hn::Eq(otherSquared.v, squared.v); !hn::AllFalse(Floats(), tied)) {
            std::array<uint, lanes> held{};
            std::array<uint, lanes> offered{};
            store(slot, held.data());
            store(otherSlot, offered.data());
            for (std::size_t lane = 0; lane < lanes; ++lane)
                offered[lane] =
                    held[lane] != nobody && offered[lane] != nobody && ids[offered[lane]] < ids[held[lane]] ? 1
                                                                                                            : 0;
            nearer = hn::Or(
                nearer, hn::And(tied, hn::RebindMask(Floats(), hn::Eq(load(offered.data()).v, Whole(1U).v))));
        }
        squared = hn::IfThenElse(nearer, otherSquared.v, squared.v);
        slot = hn::IfThenElse(hn::RebindMask(Unsigneds(), nearer), otherSlot.v, slot.v);
    }
};

} // namespace

void findPartners(const cpu::PairJob& job, float reach, uint* partners, std::size_t begin, std::size_t end) {
    const cpu::Columns& particles = job.particles;
    const uint* xs = particles.x.data();
    const uint* ys = particles.y.data();
    const uint* polarities = particles.polarity.data();
    const vec2 unit = job.constants.grid.unit;
    for (Blocks block(job, reach, begin, end); block.next();) {
        std::array<uint, 2 * lanes> words{};
        for (std::size_t lane = 0; lane < block.size(); ++lane)
            if (const std::size_t slot = block.slot() + lane; partners[slot] == nobody)
                words[lane] = job.constants.polarities[polarities[slot]].partners;
        const Whole wanted = loadBlock(words.data());
        if (hn::AllTrue(Unsigneds(), hn::Eq(wanted.v, Whole(0U).v)))
            continue;
        const Whole x = block.x();
        const Whole y = block.y();
        const Whole own =
            Whole(hn::And(hn::Iota(Unsigneds(), 0), Whole(blockSize - 1).v)) + static_cast<uint>(block.slot());

        Nearest nearest{reach * reach, nobody};
        block.forCandidates([&](std::span<const uint> slots) HWY_ATTR {
            for (std::size_t i = 0; i < slots.size(); i += lanes / blockSize) {
                const uint first = slots[i];
                const uint last = slots[std::min(i + lanes / blockSize, slots.size()) - 1];
                const Whole other = halves(first, last);
                const Real dx = toSigned(x - halves(xs[first], xs[last])) * unit.x;
                const Real dy = toSigned(y - halves(ys[first], ys[last])) * unit.y;
                const auto eligible = hn::AndNot(
                    hn::Eq(other.v, own.v),
                    hn::TestBit(wanted.v, halves(1U << polarities[first], 1U << polarities[last]).v));
                nearest.offer(
                    hn::IfThenElse(hn::RebindMask(Floats(), eligible), (dx * dx + dy * dy).v, Real(1e38f).v),
                    other, particles.id.data());
            }
        });

        // The second copy of the block, if there is one, offers what it has found to the first.
        std::array<float, 2 * lanes> distances{};
        words.fill(nobody);
        store(nearest.squared, distances.data());
        store(nearest.slot, words.data());
        if (lanes > blockSize)
            nearest.offer(load(&distances[lanes - blockSize]), load(&words[lanes - blockSize]),
                          particles.id.data());
        store(nearest.slot, words.data());
        for (std::size_t lane = 0; lane < block.size(); ++lane)
            if (words[lane] != nobody)
                partners[block.slot() + lane] = words[lane];
    }
}

} // namespace manafield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manafield {

HWY_EXPORT(simdLanes);
HWY_EXPORT(sumPairs);
HWY_EXPORT(findPartners);

std::size_t cpu::simdLanes() {
    return HWY_DYNAMIC_DISPATCH(simdLanes)();
}

void cpu::sumPairs(const Workers& workers, const PairJob& job, SumColumns& sums) {
    workers.forChunks(job.particles.size(), slotsPerPairTask, [&](auto... slots) {
        HWY_DYNAMIC_DISPATCH(sumPairs)(job, sums, slots...);
    });
}

void cpu::findPartners(const Workers& workers, const PairJob& job, float reach,
                       std::vector<std::uint32_t>& partners) {
    workers.forChunks(job.particles.size(), 2 * slotsPerPairTask, [&](auto... slots) {
        HWY_DYNAMIC_DISPATCH(findPartners)(job, reach, partners.data(), slots...);
    });
}

} // namespace manafield
#endif
