#include "engines/cpu/move.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/move.cpp"
#include <hwy/foreach_target.h>

#include "engines/common/real-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manafield::HWY_NAMESPACE {

void moveSlots(const StepConstants& constants, std::span<const FieldTerms> fields, const cpu::SumColumns& sums,
               cpu::Columns& particles, bool velocitiesOnly, std::size_t begin, std::size_t end) {
    const Motion motion = constants.motion;
    const vec2 unit = constants.grid.unit;
    for (std::size_t slot = begin; slot < end; slot += lanes) {
        const Whole x = load(&particles.x[slot]);
        const Whole y = load(&particles.y[slot]);
        Real2 drive = driveOf({load(&sums.x[slot]), load(&sums.y[slot]), load(&sums.slope[slot])}, motion);
        for (const FieldTerms& field : fields)
            drive = drive + fieldAt(x, y, field, unit);
        // With nothing kept, the sort has left the old velocities behind.
        const Real2 before =
            motion.keep > 0 ? Real2(load(&particles.vx[slot]), load(&particles.vy[slot])) : Real2(0.0f, 0.0f);
        const Real2 velocity = nextVelocity(before, drive, motion);
        store(velocity.x, &particles.vx[slot]);
        store(velocity.y, &particles.vy[slot]);
        if (velocitiesOnly)
            continue;
        store(advanced(x, velocity.x, motion.turnsPerSpeed.x), &particles.x[slot]);
        store(advanced(y, velocity.y, motion.turnsPerSpeed.y), &particles.y[slot]);
    }
}

void moveSlotsAmongWalls(const StepConstants& constants, std::span<const FieldTerms> fields, WallData walls,
                         cpu::SumColumns& sums, cpu::Columns& particles, std::size_t begin, std::size_t end) {
    for (std::size_t slot = begin; slot < end; ++slot) {
        const vec2 push = scalar::wallPushAt(walls, particles.placeAt(slot),
                                             {sums.x[slot], sums.y[slot], sums.slope[slot]}, constants.motion);
        sums.x[slot] += push.x;
        sums.y[slot] += push.y;
    }
    moveSlots(constants, fields, sums, particles, true, begin, end);
    const Motion motion = constants.motion;
    for (std::size_t slot = begin; slot < end; ++slot) {
        Place place = particles.placeAt(slot);
        vec2 velocity(particles.vx[slot], particles.vy[slot]);
        scalar::moveAmongWalls(walls, place, velocity, motion);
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
HWY_EXPORT(moveSlotsAmongWalls);

void cpu::moveAll(const Workers& workers, const shared::StepConstants& constants,
                  std::span<const shared::FieldTerms> fields, const WallField* walls, SumColumns& sums,
                  Columns& particles) {
    const std::size_t particlesPerTask = spareLanes * (1 + 256 / (1 + fields.size() / 4));
    workers.forChunks(particles.size(), particlesPerTask, [&](auto... slots) {
        if (walls)
            HWY_DYNAMIC_DISPATCH(moveSlotsAmongWalls)
        (constants, fields, walls->data(), sums, particles, slots...);
        else HWY_DYNAMIC_DISPATCH(moveSlots)(constants, fields, sums, particles, false, slots...);
    });
}

} // namespace manafield
#endif
