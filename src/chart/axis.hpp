#pragma once

#include "core/parameter.hpp"

namespace manafield::chart {

/// The least of 1, 1.5, 2, 3, 5, 7, 10, 15 and so on that reaches the value. A scale that ends there moves only
/// now and then.
double roundedUp(double value);

/// Such as "0.25", "1200", "35k" or "2.5M".
std::string shortNumber(double value);

struct Axis {
    Interval ends;
    bool logarithmic = false;
    /// If it has these, value i stands for the i-th.
    std::vector<std::string> names{};

    static Axis ofNames(std::vector<std::string> names);
    std::string labelOf(double tick) const;
    /// From 0 at one end to 1 at the other.
    float shareOf(double value) const;
    /// Round values between the ends, no more than about `most`.
    std::vector<double> ticks(double most) const;
};

} // namespace manafield::chart
