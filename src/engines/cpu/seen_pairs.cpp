#include "engines/cpu/seen_pairs.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/seen_pairs.cpp"
#include <hwy/foreach_target.h>

#include "engines/common/shadows-inl.hpp"
#include "engines/cpu/blocks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manafield::HWY_NAMESPACE {

namespace {

/// The occluders around a box of places, in tiles from the corner of the first place's own.
struct Vicinity {
    bool bounded;
    vec2 tilesPerStep;
    Place origin{0};
    vec2 low{0};
    vec2 high{0};
    std::vector<Occluder> occluders;
    Shadows shadows;

    /// Up to this many, each is tried on every line.
    static constexpr std::size_t few = 4;

    explicit Vicinity(const WallMap& walls)
        : bounded(!walls.world().wraps), tilesPerStep(vec2(walls.grid().tiles) / stepsPerWorld) {}

    void moveTo(const WallMap& walls, Place first, Place last, float reach) {
        const uvec2 tiles = walls.grid().tiles;
        origin = first;
        low = scalar::withinTile(first, tiles);
        high = low + vec2(last - first) * tilesPerStep;
        walls.gather(scalar::tileUnder(first, tiles), low, high,
                     reach * vec2(Point(tiles) / walls.world().size()), occluders);
        if (occluders.size() > few)
            shadows.use(occluders);
    }

    /// For places in the box.
    SHARED Real2 inside(Whole x, Whole y) const {
        return {low.x + stepsApart(x, origin.x, true) * tilesPerStep.x,
                low.y + stepsApart(y, origin.y, true) * tilesPerStep.y};
    }

    /// The box around the lines from this box to the places.
    SHARED std::pair<Real2, Real2> boundsTo(Whole x, Whole y, vec2 halfWorld) const {
        const auto along = [&](Whole places, uint start, float from, float to, float scale,
                               float half) HWY_ATTR {
            const Real at = from + stepsApart(places, start, bounded) * scale;
            // Near half a world, some of the lines may go the other way round.
            const Real slack =
                bounded ? Real(0.0f) : zeroIfNegative(abs(at - from) + (to - from - half), 2 * half);
            return Real2(min(at, from) - slack, max(at, to) + slack);
        };
        return {along(x, origin.x, low.x, high.x, tilesPerStep.x, halfWorld.x),
                along(y, origin.y, low.y, high.y, tilesPerStep.y, halfWorld.y)};
    }

    /// Whether an occluder may lie between the box and each place.
    SHARED hn::Mask<Floats> mayHide(Whole x, Whole y) const {
        const auto [across, down] = boundsTo(x, y, 0.499f * stepsPerWorld * tilesPerStep);
        Real most(-1.0f);
        for (const Occluder& occluder : occluders)
            most = max(most, min(min(across.y - occluder.low().x, occluder.high().x - across.x),
                                 min(down.y - occluder.low().y, occluder.high().y - down.x)));
        return hn::Gt(most.v, hn::Zero(Floats()));
    }

    /// Of the lines from points in the box to places that are `steps` before them.
    SHARED Real clarityOf(Real2 from, Real2 steps) const {
        const Line line = lineFrom(from.x, from.y, -steps.x * tilesPerStep.x, -steps.y * tilesPerStep.y);
        if (occluders.size() <= few) {
            Real share(0.0f);
            for (const Occluder& occluder : occluders)
                share = share + shareInside(line, occluder.ends, occluder.joint);
            return clarityAfter(share * lengthOf(line));
        }
        const auto least = [](Real value) HWY_ATTR { return hn::GetLane(hn::MinOfLanes(Floats(), value.v)); };
        const Real2 to(from.x + line.dx, from.y + line.dy);
        return shadows.clarityAlong(line, glm::min(low, {least(to.x), least(to.y)}),
                                    glm::max(high, {-least(-to.x), -least(-to.y)}));
    }
};

/// The options are as in pairs.cpp. `Shaded` says whether a wall may be in the way.
template <uint Known, uint Fixed, bool Shaded>
void addSeen(const cpu::PairJob& job, const Blocks& block, const BlockCouplings& couplings,
             const Vicinity& vicinity, std::span<const uint> candidates, SeenSums& total) {
    const uint options = (job.options & ~Known) | Fixed;
    const Whole x = block.x();
    const Whole y = block.y();
    const Real2 from = vicinity.inside(x, y);
    const uint* xs = job.particles.x.data();
    const uint* ys = job.particles.y.data();
    const uint* polarities = job.particles.polarity.data();
    const PairLaw law = job.constants.sight.near;
    SeenSums sums = total;
    const auto add = [&](uint first, uint last, float weight, bool bounded) HWY_ATTR {
        const Real2 steps(stepsApart(x, halves(xs[first], xs[last]), bounded),
                          stepsApart(y, halves(ys[first], ys[last]), bounded));
        sums = addSeenPair(sums, steps, Shaded ? weight * vicinity.clarityOf(from, steps) : weight,
                           has(options, coupled) ? couplings.from(polarities[first], polarities[last])
                                                 : Real(1.0f),
                           law, options);
    };
    constexpr std::size_t atOnce = lanes / blockSize;
    if (candidates.size() % atOnce != 0)
        add(candidates.back(), candidates.back(), 0.5f, vicinity.bounded); // both copies of the block take it
    if (vicinity.bounded)
        for (std::size_t i = 0; i + atOnce <= candidates.size(); i += atOnce)
            add(candidates[i], candidates[i + atOnce - 1], 1.0f, true);
    else
        for (std::size_t i = 0; i + atOnce <= candidates.size(); i += atOnce)
            add(candidates[i], candidates[i + atOnce - 1], 1.0f, false);
    total = sums;
}

template <bool Shaded>
auto seenLoopFor(uint options) {
    constexpr uint near = withCutoff | lessSmoothPart | fittedNearPart;
    return options == withCutoff               ? addSeen<~0U, withCutoff, Shaded>
           : options == (withCutoff | coupled) ? addSeen<~0U, withCutoff | coupled, Shaded>
           : options == near                   ? addSeen<~0U, near, Shaded>
           : options == (near | coupled)       ? addSeen<~0U, near | coupled, Shaded>
                                               : addSeen<0, 0, Shaded>;
}

} // namespace

void sumSeenSlots(const cpu::PairJob& job, const WallMap& walls, vec4* all, std::size_t begin,
                  std::size_t end) {
    if (std::none_of(job.beside + begin, job.beside + end, std::identity()))
        return;
    const auto addClear = seenLoopFor<false>(job.options);
    const auto addShaded = seenLoopFor<true>(job.options);
    const float cutoff = job.constants.sight.cutoff;
    BlockCouplings couplings(job);
    Vicinity vicinity(walls);
    for (Blocks block(job, cutoff, begin, end, 1); block.next();) {
        if (has(job.options, coupled))
            couplings.turnTo(block);
        vicinity.moveTo(walls, block.low(), block.high(), cutoff);
        SeenSums sums = noSums();
        // Among very many occluders, too few candidates are surely clear to be worth sorting out.
        const bool sorting = vicinity.occluders.size() < 32;
        bool anyShaded = !sorting;
        if (sorting)
            block.forCandidates(
                [&](hn::Mask<Floats> near, Whole x, Whole y) HWY_ATTR {
                    if (vicinity.occluders.empty())
                        return near;
                    const auto shaded = hn::And(near, vicinity.mayHide(x, y));
                    anyShaded = anyShaded || !hn::AllFalse(Floats(), shaded);
                    return hn::AndNot(shaded, near);
                },
                [&](std::span<const uint> slots)
                    HWY_ATTR { addClear(job, block, couplings, vicinity, slots, sums); });
        if (anyShaded)
            block.forCandidates([&](hn::Mask<Floats> near, Whole x, Whole y)
                                    HWY_ATTR { return sorting ? hn::And(near, vicinity.mayHide(x, y)) : near; },
                                [&](std::span<const uint> slots)
                                    HWY_ATTR { addShaded(job, block, couplings, vicinity, slots, sums); });

        std::array<std::array<float, blockSize>, 4> parts{};
        std::size_t part = 0;
        for (const Real& sum : {sums.x, sums.y, sums.slope, sums.load})
            deposit(sum, parts[part++].data(), blockSize, false);
        for (std::size_t i = 0; i < block.size(); ++i)
            all[block.slot() + i] = {parts[0][i], parts[1][i], parts[2][i], parts[3][i]};
    }
}

std::pair<vec4, float> exactSeenAt(const cpu::PairJob& job, const WallMap& walls, std::size_t slot) {
    const cpu::Columns& particles = job.particles;
    const Place place = particles.placeAt(slot);
    const float* couplings = glm::value_ptr(job.constants.polarities[particles.polarity[slot]].couplings);
    Vicinity vicinity(walls);
    vicinity.moveTo(walls, place, place, job.constants.sight.reach);
    glm::dvec4 total(0);
    Real squares(0.0f);
    job.cells.forSpansNear(place, place, job.constants.sight.reach, [&](cpu::Span span) HWY_ATTR {
        SeenSums sums = noSums();
        for (std::size_t other = span.begin; other < span.end; other += lanes) {
            const Real2 steps(stepsApart(place.x, load(&particles.x[other]), vicinity.bounded),
                              stepsApart(place.y, load(&particles.y[other]), vicinity.bounded));
            const Real clarity =
                hn::IfThenElseZero(hn::FirstN(Floats(), span.end - other),
                                   vicinity.clarityOf({vicinity.low.x, vicinity.low.y}, steps).v);
            const Real coupling = hn::GatherIndex(Floats(), couplings,
                                                  hn::BitCast(Signeds(), load(&particles.polarity[other]).v));
            const SeenSums one =
                addSeenPair(noSums(), steps, clarity, coupling, job.constants.sight.whole, job.options);
            sums = {sums.x + one.x, sums.y + one.y, sums.slope + one.slope, sums.load + one.load};
            squares = squares + one.x * one.x + one.y * one.y;
        }
        total += glm::dvec4(totalOf(sums.x), totalOf(sums.y), totalOf(sums.slope), totalOf(sums.load));
    });
    return {total, totalOf(squares)};
}

} // namespace manafield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manafield {

HWY_EXPORT(sumSeenSlots);
HWY_EXPORT(exactSeenAt);

void cpu::sumSeenPairs(const Workers& workers, const PairJob& job, const WallMap& walls,
                       std::span<glm::vec4> sums) {
    workers.forChunks(job.particles.size(), slotsPerPairTask, [&](auto... slots) {
        HWY_DYNAMIC_DISPATCH(sumSeenSlots)(job, walls, sums.data(), slots...);
    });
}

std::pair<glm::vec4, float> cpu::exactSeenSums(const PairJob& job, const WallMap& walls, std::size_t slot) {
    return HWY_DYNAMIC_DISPATCH(exactSeenAt)(job, walls, slot);
}

} // namespace manafield
#endif
