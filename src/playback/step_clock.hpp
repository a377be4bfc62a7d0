#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace manafield {

/// Says how many steps some simulated time pays for, and how long steps take.
class StepClock {
public:
    /// What would bring the time that is owed past `most` is dropped.
    void owe(double seconds, double most = std::numeric_limits<double>::infinity()) {
        owed_ = std::min(owed_ + seconds, most);
    }
    std::uint64_t stepsDue(double timestep) const {
        return static_cast<std::uint64_t>(std::llround(std::max(owed_, 0.0) / timestep));
    }

    /// After a step that took this many real seconds.
    void count(double timestep, double seconds) {
        owed_ = std::max(owed_ - timestep, -timestep / 2);
        // The first step allocates and compiles, so it counts only while it is alone.
        total_ = (steps_ == 1 ? 0 : total_) + seconds;
        recent_ =
            std::lerp(recent_, seconds, steps_ < 2 ? 1 : std::clamp(4 * std::max(seconds, recent_), 0.05, 1.0));
        ++steps_;
    }

    double meanSeconds() const { return total_ / static_cast<double>(std::max<std::uint64_t>(steps_, 2) - 1); }
    /// A running mean.
    double recentSeconds() const { return recent_; }

private:
    double owed_ = 0;
    double total_ = 0;
    double recent_ = 0;
    std::uint64_t steps_ = 0;
};

} // namespace manafield
