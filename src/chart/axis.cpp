#include "chart/axis.hpp"

#include <fmt/format.h>

namespace manafield::chart {

namespace {

double nextOf(std::initializer_list<double> multiples, double value) {
    const double decade = std::pow(10, std::floor(std::log10(std::max(value, 1e-30))));
    for (const double multiple : multiples)
        if (multiple * decade >= value * (1 - 1e-9))
            return multiple * decade;
    return 10 * decade;
}

} // namespace

double roundedUp(double value) {
    return nextOf({1, 1.5, 2, 3, 5, 7}, value);
}

std::string shortNumber(double value) {
    if (std::abs(value) >= 1e6 && std::abs(value) < 1e10)
        return fmt::format("{:.4g}M", value / 1e6);
    if (std::abs(value) >= 1e4 && std::abs(value) < 1e6)
        return fmt::format("{:.4g}k", value / 1e3);
    return fmt::format("{:.4g}", value + 0.0); // adding 0 turns -0 into 0
}

Axis Axis::ofNames(std::vector<std::string> names) {
    const double last = static_cast<double>(names.size()) - 1;
    return {{-0.5, last + 0.5}, false, std::move(names)};
}

std::string Axis::labelOf(double tick) const {
    return names.empty() ? shortNumber(tick) : names.at(static_cast<std::size_t>(tick));
}

float Axis::shareOf(double value) const {
    return static_cast<float>(logarithmic ? std::log(value / ends.low) / std::log(ends.high / ends.low)
                                          : (value - ends.low) / (ends.high - ends.low));
}

std::vector<double> Axis::ticks(double most) const {
    std::vector<double> values;
    if (logarithmic) {
        const bool roomy = 3 * std::log10(ends.high / ends.low) < most;
        const auto next = [&](double from) { return roomy ? nextOf({1, 2, 5}, from) : nextOf({1}, from); };
        double value = next(ends.low);
        while (value <= ends.high * (1 + 1e-9)) {
            values.push_back(value);
            value = next(1.01 * value);
        }
        return values;
    }
    const double step =
        nextOf({1, 2, 5}, std::max((ends.high - ends.low) / std::max(most, 1.0), names.empty() ? 0.0 : 1.0));
    const double first = std::ceil(ends.low / step - 1e-9);
    for (int i = 0; i <= most && (first + i) * step <= ends.high + 1e-9 * step; ++i)
        values.push_back((first + i) * step);
    return values;
}

} // namespace manafield::chart
