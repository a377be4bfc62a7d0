#include "engines/cpu/pairs.hpp"

#include <array>
#include <span>
#include <utility>

#include <glm/gtc/type_ptr.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/pairs.cpp"
#include <hwy/foreach_target.h>

#include "engines/common/real-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manafield::HWY_NAMESPACE {

namespace {

constexpr float everywhere = 1e15f;

/// More particles than this make a block so long that most of its candidates are out of each one's reach. A
/// wider vector holds the block twice instead, and takes two candidates at a time.
constexpr std::size_t blockSize = std::min<std::size_t>(lanes, 8);

/// The first blockSize lanes from `lower`, and any others from `upper`.
SHARED Whole halves(Whole lower, Whole upper) {
    if (lanes == blockSize)
        return lower;
    return hn::IfThenElse(hn::FirstN(Unsigneds(), blockSize), lower.v, upper.v);
}

SHARED Whole loadBlock(const uint* from) {
#if HWY_MAX_BYTES > 32
    const auto block = hn::LoadU(hn::Half<Unsigneds>(), from);
    return hn::Combine(Unsigneds(), block, block);
#else
    return load(from);
#endif
}

/// For each byte, the positions of its set bits.
constexpr auto setBitsOf = [] {
    std::array<std::array<uint, 8>, 256> table{};
    for (uint byte = 0; byte < table.size(); ++byte)
        for (uint bit = 0, count = 0; bit < 8; ++bit)
            if ((byte >> bit & 1U) != 0)
                table[byte][count++] = bit;
    return table;
}();

/// Writes first + lane for each of the first `used` lanes that is set, and returns how many. It may write to
/// all of `lanes` entries.
SHARED std::size_t listLanes(hn::Mask<Floats> chosen, std::size_t used, uint first, uint* slots) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Floats(), chosen, bytes.data());
    const uint bits = (bytes[0] | uint{bytes[1]} << 8U) & ((1U << used) - 1);
    std::size_t count = 0;
    const hn::CappedTag<uint, 8> eight; // Highway 1.0's own Compress copies its table on every call
    for (uint lane = 0; lane < lanes; lane += 8) {
        const uint byte = bits >> lane & 255U;
        hn::StoreU(hn::Add(hn::LoadU(eight, setBitsOf[byte].data()), hn::Set(eight, first + lane)), eight,
                   slots + count);
        count += hwy::PopCount(byte);
    }
    return count;
}

/// Walks sorted slots a vector at a time, with the candidates for each vector.
class Blocks {
public:
    Blocks(const cpu::PairJob& job, float reach, std::size_t begin, std::size_t end)
        : job_(job), reach_(reach) {
        // Listing all blocks' spans ahead lets the processor overlap their square roots and cache misses.
        blocks_.reserve(2 * (end - begin) / blockSize);
        for (std::size_t slot = begin; slot < end; slot += blocks_.back().size)
            blocks_.push_back(blockAt(slot, end));
        if (reach < everywhere)
            spans_ = job.cells.spansNear(blocks_, reach);
        else
            spans_ = {{0, job.cells.size()}};
    }

    bool next() { return (block_ = block_ ? block_ + 1 : blocks_.data()) != blocks_.data() + blocks_.size(); }

    std::size_t slot() const { return block_->slot; }
    std::size_t size() const { return block_->size; }
    Whole x() const { return loadBlock(&job_.particles.x[slot()]); }
    Whole y() const { return loadBlock(&job_.particles.y[slot()]); }

    /// Calls visit(slots) for batches of the candidates that are within reach of the block's bounding box.
    template <class Visit>
    SHARED void forCandidates(Visit visit) const {
        const uint* xs = job_.particles.x.data();
        const uint* ys = job_.particles.y.data();
        const vec2 unit = job_.constants.grid.unit;
        const Place centre = block_->low + (block_->high - block_->low) / 2U;
        const vec2 halfBox = (vec2(block_->high - centre) * 1.00001f + 4.0f) * unit;
        const Real reachSquared = reach_ * reach_ * 1.00001f;
        constexpr std::size_t batch = 256;
        // NOLINTNEXTLINE(*-member-init): clearing it would cost as much as filling it
        std::array<uint, batch + lanes> slots;
        std::size_t count = 0;
        for (const cpu::Span span : std::span(spans_).subspan(block_->firstSpan, block_->spans))
            for (std::size_t other = span.begin; other < span.end; other += lanes) {
                const Whole x = load(xs + other);
                const Whole y = load(ys + other);
                const Real dx = max(abs(toSigned(x - centre.x)) * unit.x - halfBox.x, 0.0f);
                const Real dy = max(abs(toSigned(y - centre.y)) * unit.y - halfBox.y, 0.0f);
                count += listLanes(hn::Lt((dx * dx + dy * dy).v, reachSquared.v),
                                   std::min(lanes, span.end - other), static_cast<uint>(other), &slots[count]);
                if (count >= batch)
                    visit(std::span(slots).first(std::exchange(count, 0)));
            }
        visit(std::span(slots).first(count));
    }

private:
    SHARED cpu::Block blockAt(std::size_t slot, std::size_t end) const {
        const cpu::Columns& particles = job_.particles;
        if (reach_ < everywhere) // a block ends with its row, or its bounding box would span the world
            end = std::min<std::size_t>(
                end, job_.cells.rowStart(cellAlong(particles.y[slot], job_.cells.grid().cells.y) + 1));
        const std::size_t size = std::min(blockSize, end - slot);
        const Unsigneds tag;
        const auto used = hn::FirstN(tag, size);
        const auto xs = hn::IfThenElse(used, load(&particles.x[slot]).v, Whole(particles.x[slot]).v);
        const auto ys = hn::IfThenElse(used, load(&particles.y[slot]).v, Whole(particles.y[slot]).v);
        return {.slot = slot,
                .size = size,
                .low = {hn::GetLane(hn::MinOfLanes(tag, xs)), hn::GetLane(hn::MinOfLanes(tag, ys))},
                .high = {hn::GetLane(hn::MaxOfLanes(tag, xs)), hn::GetLane(hn::MaxOfLanes(tag, ys))}};
    }

    const cpu::PairJob& job_;
    float reach_;
    std::vector<cpu::Block> blocks_;
    std::vector<cpu::Span> spans_;
    const cpu::Block* block_ = nullptr;
};

/// Adds up the copies of the block. Touches no slot past it, since another thread may own that.
SHARED void deposit(Real value, float* to, std::size_t size, bool adding) {
    std::array<float, lanes> values{};
    store(value, values.data());
    const hn::CappedTag<float, blockSize> tag;
    auto sum = hn::LoadU(tag, values.data());
    if (lanes > blockSize)
        sum = hn::Add(sum, hn::LoadU(tag, values.data() + lanes - blockSize));
    if (size == blockSize)
        return hn::StoreU(adding ? hn::Add(sum, hn::LoadU(tag, to)) : sum, tag, to);
    hn::StoreU(sum, tag, values.data());
    for (std::size_t i = 0; i < size; ++i)
        to[i] = adding ? values[i] + to[i] : values[i];
}

/// What each particle of a block feels from each polarity.
class BlockCouplings {
public:
    explicit BlockCouplings(const cpu::PairJob& job) : job_(job) {}

    SHARED void turnTo(const Blocks& block) {
        for (std::size_t lane = 0; lane < blockSize; ++lane) {
            const float* row = glm::value_ptr(
                job_.constants.polarities[job_.particles.polarity[block.slot() + lane]].couplings);
            for (uint other = 0; other < job_.constants.tableSize; ++other)
                from_[other][lane] = row[other];
        }
    }

    /// The first blockSize lanes from one polarity, and any others from another.
    SHARED Real from([[maybe_unused]] uint lower, uint upper) const {
#if HWY_MAX_BYTES > 32
        const hn::Half<Floats> half;
        return hn::Combine(Floats(), hn::Load(half, from_[upper].data()), hn::Load(half, from_[lower].data()));
#else
        return load(from_[upper].data());
#endif
    }

private:
    const cpu::PairJob& job_;

    alignas(32) std::array<std::array<float, blockSize>, mostPolarities> from_{};
};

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

namespace {

/// Fixed, because where the blocks begin decides the order of the sums.
constexpr std::size_t particlesPerTask = 256;

} // namespace

std::size_t cpu::simdLanes() {
    return HWY_DYNAMIC_DISPATCH(simdLanes)();
}

void cpu::sumPairs(const Workers& workers, const PairJob& job, SumColumns& sums) {
    workers.forChunks(job.particles.size(), particlesPerTask, [&](auto... slots) {
        HWY_DYNAMIC_DISPATCH(sumPairs)(job, sums, slots...);
    });
}

void cpu::findPartners(const Workers& workers, const PairJob& job, float reach,
                       std::vector<std::uint32_t>& partners) {
    workers.forChunks(job.particles.size(), 2 * particlesPerTask, [&](auto... slots) {
        HWY_DYNAMIC_DISPATCH(findPartners)(job, reach, partners.data(), slots...);
    });
}

} // namespace manafield
#endif
