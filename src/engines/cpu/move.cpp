#include "engines/cpu/move.hpp"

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

/// The drives take the place of the pushes in `sums`.
void driveSlots(const StepConstants& constants, std::span<const ForceFieldTerms> fields, cpu::SumColumns& sums,
                cpu::Columns& particles, bool velocitiesOnly, std::size_t begin, std::size_t end) {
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
    for (const ForceFieldTerms field : fields) { // a copy, which stays in registers
        if (!bounds.mayFeel(field, unit))
            continue;
        for (std::size_t slot = begin; slot < end; slot += lanes) {
            const Real2 more =
                forceFieldAt(load(xs + slot), load(ys + slot), load(polarities + slot), field, unit);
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
        if (velocitiesOnly)
            continue;
        store(advanced(load(xs + slot), velocity.x, motion.turnsPerSpeed.x), xs + slot);
        store(advanced(load(ys + slot), velocity.y, motion.turnsPerSpeed.y), ys + slot);
    }
}

} // namespace

void moveSlots(const StepConstants& constants, std::span<const ForceFieldTerms> fields,
               const WallPushGrid* wallPush, cpu::SumColumns& sums, cpu::Columns& particles, std::size_t begin,
               std::size_t end) {
    if (!wallPush)
        return driveSlots(constants, fields, sums, particles, false, begin, end);
    const WallData walls = wallPush->data();
    for (std::size_t slot = begin; slot < end; ++slot) {
        const vec2 push = scalar::wallPushAt(walls, particles.placeAt(slot),
                                             {sums.x[slot], sums.y[slot], sums.slope[slot]}, constants.motion);
        sums.x[slot] += push.x;
        sums.y[slot] += push.y;
    }
    driveSlots(constants, fields, sums, particles, true, begin, end);
    const Motion motion = constants.motion;
    for (std::size_t slot = begin; slot < end; ++slot) {
        Place place = particles.placeAt(slot);
        vec2 velocity(particles.vx[slot], particles.vy[slot]);
        scalar::moveAmongWalls(walls, place, velocity, motion, manafield::keyOfId(particles.id[slot]));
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
                  std::span<const shared::ForceFieldTerms> fields, const WallPushGrid* walls, SumColumns& sums,
                  Columns& particles) {
    const std::size_t particlesPerTask = spareLanes * (16 + 256 / (1 + fields.size() / 4));
    workers.forChunks(particles.size(), particlesPerTask, [&](auto... slots) {
        HWY_DYNAMIC_DISPATCH(moveSlots)(constants, fields, walls, sums, particles, slots...);
    });
}

} // namespace manafield
#endif
