#pragma once

#include "core/request.hpp"
#include "core/wall_map.hpp"
#include "engines/cpu/pairs.hpp"

namespace manafield::cpu {

/// Meetings and lifetimes.
class Reactions {
public:
    /// Changes or deletes the job's particles, and notes that in the report. `reaches` are the
    /// partnerReaches().
    void run(const Workers& workers, const PairJob& job, const WallMap* walls, std::span<const float> reaches,
             bool sampled, Columns& particles, Report& report);

private:
    struct Change {
        std::uint32_t slot;
        Fate fate;
        Polarity into;
        bool shown;
    };

    std::optional<Change> meetingOf(const PairJob& job, std::uint32_t slot) const;

    /// Has each particle whose partner is out of sight name the nearest in sight instead.
    void keepInSight(const Workers& workers, const PairJob& job, const WallMap& walls, float reach);

    /// By slot. Empty if none can meet.
    std::vector<std::uint32_t> partners_;
};

} // namespace manafield::cpu
