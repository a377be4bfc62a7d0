#include "engines/cpu/move.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/move.cpp"
#include <hwy/foreach_target.h>

#include "engines/common/real-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manafield::HWY_NAMESPACE {

void moveSlots(const StepConstants& constants, std::span<const FieldTerms> fields, const cpu::SumColumns& sums,
               cpu::Columns& particles, std::size_t begin, std::size_t end) {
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
        store(advanced(x, velocity.x, motion.turnsPerSpeed.x), &particles.x[slot]);
        store(advanced(y, velocity.y, motion.turnsPerSpeed.y), &particles.y[slot]);
    }
}

} // namespace manafield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manafield {

HWY_EXPORT(moveSlots);

void cpu::moveAll(const Workers& workers, const shared::StepConstants& constants,
                  std::span<const shared::FieldTerms> fields, const SumColumns& sums, Columns& particles) {
    const std::size_t particlesPerTask = spareLanes * (1 + 256 / (1 + fields.size() / 4));
    workers.forChunks(particles.size(), particlesPerTask, [&](auto... slots) {
        HWY_DYNAMIC_DISPATCH(moveSlots)(constants, fields, sums, particles, slots...);
    });
}

} // namespace manafield
#endif
