// What the loops over pairs share: blocks of neighbouring particles in the SIMD lanes, and their candidates.
#include "engines/cpu/pairs.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <utility>

#if defined(MANAFIELD_BLOCKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MANAFIELD_BLOCKS_INL
#undef MANAFIELD_BLOCKS_INL
#else
#define MANAFIELD_BLOCKS_INL
#endif

#include "engines/common/real-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manafield::HWY_NAMESPACE {

inline constexpr float everywhere = 1e15f;

/// More particles than this make a block so long that most of its candidates are out of each one's reach. A
/// wider vector holds the block twice instead, and takes two candidates at a time.
inline constexpr std::size_t blockSize = std::min<std::size_t>(lanes, 8);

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
inline constexpr auto setBitsOf = [] {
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
    const uint bits = bitsOf(chosen) & ((1U << used) - 1);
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
    /// Where the job marks the slots beside walls, it takes only the blocks that have a slot marked as
    /// `wanted`.
    Blocks(const cpu::PairJob& job, float reach, std::size_t begin, std::size_t end, std::uint8_t wanted = 0)
        : job_(job), reach_(reach) {
        // Listing all blocks' spans ahead lets the processor overlap their square roots and cache misses.
        blocks_.reserve(2 * (end - begin) / blockSize);
        for (std::size_t slot = begin; slot < end; slot += blocks_.back().size)
            blocks_.push_back(blockAt(slot, end));
        if (job.beside)
            std::erase_if(blocks_, [&](const cpu::Block& block) {
                return std::count(job.beside + block.slot, job.beside + block.slot + block.size, wanted) == 0;
            });
        if (reach < everywhere)
            spans_ = job.cells.spansNear(blocks_, reach);
        else
            spans_ = {{0, job.cells.size()}};
    }

    bool next() { return (block_ = block_ ? block_ + 1 : blocks_.data()) != blocks_.data() + blocks_.size(); }

    std::size_t slot() const { return block_->slot; }
    std::size_t size() const { return block_->size; }
    Place low() const { return block_->low; }
    Place high() const { return block_->high; }
    Whole x() const { return loadBlock(&job_.particles.x[slot()]); }
    Whole y() const { return loadBlock(&job_.particles.y[slot()]); }

    /// Calls visit(slots) for batches of the candidates that are within reach of the block's bounding box.
    template <class Visit>
    SHARED void forCandidates(Visit visit) const {
        forCandidates([](hn::Mask<Floats> near, Whole /*x*/, Whole /*y*/) HWY_ATTR { return near; }, visit);
    }

    /// The same for those of them that choose(near, x, y) keeps.
    template <class Choose, class Visit>
    SHARED void forCandidates(Choose choose, Visit visit) const {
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
                count += listLanes(choose(hn::Lt((dx * dx + dy * dy).v, reachSquared.v), x, y),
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

} // namespace manafield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
