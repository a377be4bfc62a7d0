#include "engines/cpu/move.hpp"

#include "core/eye.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/move.cpp"
#include <hwy/foreach_target.h>

#include "engines/common/real-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manafield::HWY_NAMESPACE {

namespace {

/// The box around some slots, which lie close together because they are sorted.
class Bounds {
public:
    Bounds(const cpu::Columns& particles, std::size_t begin, std::size_t end) {
        for (std::size_t slot = begin; slot < end; ++slot) {
            low_ = glm::min(low_, particles.placeAt(slot));
            high_ = glm::max(high_, particles.placeAt(slot));
        }
    }

    bool mayFeel(const ForceFieldTerms& field, vec2 unit) const {
        const Place middle = low_ + (high_ - low_) / 2U;
        const vec2 halfBox = (vec2(high_ - middle) + 1024.0f) * unit; // covers rounding
        const vec2 gap = glm::abs(offsetBetween(middle, field.centre, unit)) - halfBox;
        return field.isStream == 0 || std::max(gap.x, gap.y) < 1.001f * glm::length(field.halfSize);
    }

private:
    Place low_{std::numeric_limits<std::uint32_t>::max()};
    Place high_{0};
};

/// Eye::sees() for a vector of places: 1 or 0.
SHARED Real inSightOf(const Eye& eye, Place centre, Whole x, Whole y, bool bounded) {
    const Line line = lineFrom(eye.start().x, eye.start().y,
                               stepsApart(x, centre.x, bounded) * eye.tilesPerStep().x + eye.shift().x,
                               stepsApart(y, centre.y, bounded) * eye.tilesPerStep().y + eye.shift().y);
    const Real length = lengthOf(line);
    Real chord(0.0f);
    for (const Occluder& occluder : eye.occluders()) {
        if (hn::AllTrue(Floats(),
                        hn::Lt(min(length - occluder.distance, grazingChord - chord).v, hn::Zero(Floats()))))
            break;
        chord = chord + length * shareInside(line, occluder.ends, occluder.joint);
    }
    return 1.0f - zeroIfNegative(chord - grazingChord, 1.0f);
}

/// The drives take the place of the pushes in `sums`. Among walls, it leaves the places as they are, and there
/// is an eye for each field.
void driveSlots(const StepConstants& constants, std::span<const ForceFieldTerms> fields, const WallMap* walls,
                std::span<const Eye> eyes, cpu::SumColumns& sums, cpu::Columns& particles, std::size_t begin,
                std::size_t end) {
    const Motion motion = constants.motion;
    const vec2 unit = constants.grid.unit;
    uint* xs = particles.x.data();
    uint* ys = particles.y.data();
    const uint* polarities = particles.polarity.data();
    float* drivesX = sums.x.data();
    float* drivesY = sums.y.data();
    for (std::size_t slot = begin; slot < end; slot += lanes) {
        const Real2 drive =
            driveOf({load(drivesX + slot), load(drivesY + slot), load(&sums.slope[slot])}, motion);
        store(drive.x, drivesX + slot);
        store(drive.y, drivesY + slot);
    }
    const Bounds bounds(particles, begin, fields.empty() ? begin : end);
    const bool bounded = walls && !walls->world().wraps;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const ForceFieldTerms field = fields[index]; // a copy, which stays in registers
        const bool shaded = walls && !eyes[index].unobstructed();
        if (!bounds.mayFeel(field, unit))
            continue;
        for (std::size_t slot = begin; slot < end; slot += lanes) {
            Real2 more =
                forceFieldAt(load(xs + slot), load(ys + slot), load(polarities + slot), field, unit, bounded);
            if (shaded)
                more = more * inSightOf(eyes[index], field.centre, load(xs + slot), load(ys + slot), bounded);
            store(load(drivesX + slot) + more.x, drivesX + slot);
            store(load(drivesY + slot) + more.y, drivesY + slot);
        }
    }
    for (std::size_t slot = begin; slot < end; slot += lanes) {
        // With nothing kept, the sort has left the old velocities behind.
        const Real2 before =
            motion.keep > 0 ? Real2(load(&particles.vx[slot]), load(&particles.vy[slot])) : Real2(0.0f, 0.0f);
        const Real flow = sums.flow.empty() ? Real(1.0f) : load(&sums.flow[slot]);
        const Real2 velocity =
            nextVelocity(before, Real2(load(drivesX + slot), load(drivesY + slot)) * flow, motion);
        store(velocity.x, &particles.vx[slot]);
        store(velocity.y, &particles.vy[slot]);
        if (walls)
            continue;
        store(advanced(load(xs + slot), velocity.x, motion.turnsPerSpeed.x), xs + slot);
        store(advanced(load(ys + slot), velocity.y, motion.turnsPerSpeed.y), ys + slot);
    }
}

} // namespace

void moveSlots(const StepConstants& constants, std::span<const ForceFieldTerms> fields, const WallMap* walls,
               std::span<const Eye> eyes, cpu::SumColumns& sums, cpu::Columns& particles, std::size_t begin,
               std::size_t end) {
    driveSlots(constants, fields, walls, eyes, sums, particles, begin, end);
    if (!walls)
        return;
    const Motion motion = constants.motion;
    const WallGrid grid = walls->grid();
    for (std::size_t slot = begin; slot < end; ++slot) {
        Place place = particles.placeAt(slot);
        vec2 velocity(particles.vx[slot], particles.vy[slot]);
        const vec2 turns = velocity * motion.turnsPerSpeed;
        const Place goal(scalar::advanced(place.x, turns.x, 1), scalar::advanced(place.y, turns.y, 1));
        const uvec2 tile = scalar::tileUnder(place, grid.tiles);
        // Most stay on their tile.
        if (std::abs(turns.x) + std::abs(turns.y) < 0.25f && ((goal ^ place) >> 31U) == uvec2(0) &&
            scalar::tileUnder(goal, grid.tiles) == tile && !scalar::isBlocked(grid, walls->bits(), tile))
            place = goal;
        else
            scalar::moveAmongWalls(grid, walls->bits(), place, velocity, motion,
                                   manafield::keyOfId(particles.id[slot]));
        particles.x[slot] = place.x;
        particles.y[slot] = place.y;
        particles.vx[slot] = velocity.x;
        particles.vy[slot] = velocity.y;
    }
}

} // namespace manafield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manafield {

HWY_EXPORT(moveSlots);

void cpu::moveAll(const Workers& workers, const shared::StepConstants& constants,
                  std::span<const shared::ForceFieldTerms> fields, const WallMap* walls, SumColumns& sums,
                  Columns& particles) {
    std::vector<Eye> eyes;
    if (walls)
        for (const shared::ForceFieldTerms& field : fields)
            eyes.emplace_back(field.throughWalls != 0 ? nullptr : walls, field.centre,
                              field.isStream != 0 ? double{glm::length(field.halfSize)}
                                                  : walls->world().diameter());
    const std::size_t particlesPerTask = spareLanes * (16 + 256 / (1 + fields.size() / 4));
    workers.forChunks(particles.size(), particlesPerTask, [&](auto... slots) {
        HWY_DYNAMIC_DISPATCH(moveSlots)(constants, fields, walls, eyes, sums, particles, slots...);
    });
}

} // namespace manafield
#endif
