// Checks the stages after the push against the reference. Each is handed the engine's own result of the stage
// before, so that an error within tolerance never shows up as a wrong choice later on.
#pragma once

#include "check/accuracy.hpp"

namespace manafield {

struct Miss {
    std::string stage;
    std::string detail;
    std::optional<std::uint64_t> particle{};
};

/// The lists are sorted by id.
struct StepTrace {
    const Scene& scene;
    const reference::Ground& ground;
    const Request& request;
    std::span<const Particle> before;
    std::span<const Push> pushes;
    /// After a step that was asked for the fields alone.
    std::span<const Particle> moved;
    /// After a step from the same start with the whole request.
    std::span<const Particle> after;
    const Report& report;
};

/// The engine's own measure of its error. `bySlot` is what its pushes() gave.
std::optional<Miss> checkComparisons(const StepTrace& trace, std::span<const shared::Comparison> comparisons,
                                     std::span<const Push> bySlot, const ExactSample& sample);
std::optional<Miss> checkReactions(const StepTrace& trace, const ExactSample& sample, const Workers& workers);
std::optional<Miss> checkMove(const StepTrace& trace);
/// Erase, take and look.
std::optional<Miss> checkDiscs(const StepTrace& trace);

} // namespace manafield
