#include "engines/cpu/pairs.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/pairs.cpp"
#include <hwy/foreach_target.h>

#include "engines/common/real-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manafield::HWY_NAMESPACE {

namespace {

/// Walks sorted slots a vector at a time, with the spans of candidates for each vector.
class Blocks {
public:
    /// With no reach, every particle is a candidate.
    Blocks(const cpu::PairJob& job, float reach, std::size_t begin, std::size_t end)
        : job_(job), reach_(reach), slot_(begin), end_(end), spans_{{0, job.cells.size()}} {
        spans_.reserve(64);
    }

    bool next() {
        slot_ += size_;
        if (slot_ >= end_)
            return false;
        size_ = std::min(lanes, end_ - slot_);
        if (reach_ > 0)
            listCandidates();
        return true;
    }

    std::size_t slot() const { return slot_; }
    std::size_t size() const { return size_; }
    Whole x() const { return load(&job_.particles.x[slot_]); }
    Whole y() const { return load(&job_.particles.y[slot_]); }
    const std::vector<cpu::Span>& spans() const { return spans_; }

private:
    void listCandidates() {
        // A block ends with its row, or its bounding box would span the world.
        const uint row = cellAlong(job_.particles.y[slot_], job_.cells.grid().cells.y);
        size_ = std::min<std::size_t>(size_, job_.cells.rowStart(row + 1) - slot_);
        const auto used = hn::FirstN(Unsigneds(), size_);
        const auto xs = hn::IfThenElse(used, x().v, Whole(job_.particles.x[slot_]).v);
        const auto ys = hn::IfThenElse(used, y().v, Whole(job_.particles.y[slot_]).v);
        const Place low(hn::GetLane(hn::MinOfLanes(Unsigneds(), xs)),
                        hn::GetLane(hn::MinOfLanes(Unsigneds(), ys)));
        const Place high(hn::GetLane(hn::MaxOfLanes(Unsigneds(), xs)),
                         hn::GetLane(hn::MaxOfLanes(Unsigneds(), ys)));
        job_.cells.listSpansNear(low, high, reach_, spans_);
    }

    const cpu::PairJob& job_;
    float reach_;
    std::size_t slot_;
    std::size_t size_ = 0;
    std::size_t end_;
    std::vector<cpu::Span> spans_;
};

/// Touches no slot past the block, since another thread may own it.
SHARED void deposit(Real value, float* to, std::size_t size, bool adding) {
    if (size == lanes) {
        store(adding ? value + load(to) : value, to);
        return;
    }
    std::array<float, lanes> values{};
    store(value, values.data());
    for (std::size_t i = 0; i < size; ++i)
        to[i] = adding ? values[i] + to[i] : values[i];
}

/// The options in `Known` are as in `Fixed`, so that the compiler drops their branches; the rest are read as it
/// runs.
template <uint Known, uint Fixed>
void sumBlocks(const cpu::PairJob& job, cpu::SumColumns& columns, std::size_t begin, std::size_t end) {
    const uint options = (job.options & ~Known) | Fixed;
    const PairLaw law = job.constants.law;
    const uint* otherX = job.particles.x.data();
    const uint* otherY = job.particles.y.data();
    for (Blocks block(job, job.constants.cutoff, begin, end); block.next();) {
        const Whole x = block.x();
        const Whole y = block.y();
        Real3 sums(0.0f, 0.0f, 0.0f);
        for (const cpu::Span span : block.spans())
            for (std::size_t other = span.begin; other < span.end; ++other)
                sums = addPair(sums, x, y, {otherX[other], otherY[other]}, law, options);
        const bool adding = has(options, lessSmoothPart);
        deposit(sums.x, &columns.x[block.slot()], block.size(), adding);
        deposit(sums.y, &columns.y[block.slot()], block.size(), adding);
        deposit(sums.z, &columns.slope[block.slot()], block.size(), adding);
    }
}

template <uint... Common>
void sumSpecialised(const cpu::PairJob& job, cpu::SumColumns& columns, std::size_t begin, std::size_t end) {
    const bool done =
        ((job.options == Common && (sumBlocks<~0U, Common>(job, columns, begin, end), true)) || ...);
    if (!done)
        sumBlocks<0, 0>(job, columns, begin, end);
}

} // namespace

std::size_t simdLanes() {
    return lanes;
}

void sumPairs(const cpu::PairJob& job, cpu::SumColumns& columns, std::size_t begin, std::size_t end) {
    constexpr uint near = withCutoff | lessSmoothPart;
    constexpr uint square = powerLaw | squareFalloff;
    sumSpecialised<0, withCutoff, near, near | square, bothPolarities, withCutoff | bothPolarities,
                   near | bothPolarities, near | square | bothPolarities>(job, columns, begin, end);
}

void findPartners(const cpu::PairJob& job, uint* partners, std::size_t begin, std::size_t end) {
    const cpu::Columns& particles = job.particles;
    const vec2 unit = job.constants.grid.unit;
    const float reach = job.constants.annihilation;
    std::fill(partners + begin, partners + end, nobody);
    for (Blocks block(job, std::max(reach, 1e-20f), begin, end); block.next();) {
        const Whole x = block.x();
        const Whole y = block.y();
        std::array<float, lanes> nearest{};
        std::array<float, lanes> distances{};
        std::fill_n(nearest.begin(), block.size(), reach * reach);
        for (const cpu::Span span : block.spans())
            for (uint other = span.begin; other < span.end; ++other) {
                const Real dx = toSigned((x | 1U) - (particles.x[other] | 1U)) * unit.x;
                const Real dy = toSigned(y - particles.y[other]) * unit.y;
                const Real squared = chooseIfOdd(x ^ particles.x[other], dx * dx + dy * dy, 1e38f);
                if (hn::AllFalse(Floats(), hn::Le(squared.v, load(nearest.data()).v)))
                    continue;
                store(squared, distances.data());
                for (std::size_t lane = 0; lane < block.size(); ++lane) {
                    uint& partner = partners[block.slot() + lane];
                    if (distances[lane] < nearest[lane] ||
                        (distances[lane] == nearest[lane] && partner != nobody &&
                         particles.id[other] < particles.id[partner])) {
                        nearest[lane] = distances[lane];
                        partner = other;
                    }
                }
            }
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
constexpr std::size_t particlesPerTask = 128;

} // namespace

std::size_t cpu::simdLanes() {
    return HWY_DYNAMIC_DISPATCH(simdLanes)();
}

void cpu::sumPairs(const Workers& workers, const PairJob& job, SumColumns& sums) {
    workers.forChunks(job.particles.size(), particlesPerTask, [&](auto... slots) {
        HWY_DYNAMIC_DISPATCH(sumPairs)(job, sums, slots...);
    });
}

void cpu::findPartners(const Workers& workers, const PairJob& job, std::vector<std::uint32_t>& partners) {
    partners.resize(job.particles.size());
    workers.forChunks(job.particles.size(), 4 * particlesPerTask, [&](auto... slots) {
        HWY_DYNAMIC_DISPATCH(findPartners)(job, partners.data(), slots...);
    });
}

} // namespace manafield
#endif
