#include "sim/error_record.hpp"

#include "engines/common/planner.hpp"

#include <glm/geometric.hpp>

namespace manafield {

namespace {

double squaredLength(glm::dvec2 vector) {
    return glm::dot(vector, vector);
}

double missOf(const shared::Comparison& comparison) {
    const double allowance =
        comparison.besideWalls != 0 ? allowanceBesideWalls(comparison.squares, comparison.hiddenLoad) : 1;
    return squaredLength((glm::dvec2(comparison.push) - glm::dvec2(comparison.exactPush)) / allowance);
}

double crowdMissOf(const shared::Comparison& comparison, const shared::Motion& motion) {
    const double exact = shared::scalar::crowdOf(comparison.exactSlope, motion);
    const double rounding =
        4e-7 * double{comparison.exactSlope * motion.crowdPerSlope}; // which no plan can mend
    const double miss = std::abs(shared::scalar::crowdOf(comparison.slope, motion) - exact);
    return std::pow(std::max(miss - rounding, 0.0) / exact / (comparison.besideWalls != 0 ? wallAllowance : 1),
                    2);
}

template <double ErrorMeans::*Mean>
Parameter<ErrorRecord> meanParameter(std::string_view key) {
    return {{.key = key, .valid = {0, std::numeric_limits<double>::max()}},
            [](const ErrorRecord& record) { return Value(record.lately.*Mean); },
            [](ErrorRecord& record, const Value& value) { record.lately.*Mean = std::get<double>(value); }};
}

} // namespace

ErrorMeans ErrorMeans::of(std::span<const shared::Comparison> comparisons, const shared::Motion& motion) {
    ErrorMeans means{static_cast<double>(comparisons.size())};
    const double share = 1 / means.samples;
    for (const shared::Comparison& comparison : comparisons) {
        means.misses += share * missOf(comparison);
        means.pushes += share * squaredLength(comparison.exactPush);
        means.squares += share * double{comparison.squares};
        means.crowdMisses += share * crowdMissOf(comparison, motion);
    }
    return means;
}

ErrorMeans ErrorMeans::followedBy(const ErrorMeans& newer) const {
    constexpr double remembered = 96; // samples, whose mean is good to a few percent
    const double total = std::min(samples, std::max(remembered, 2 * newer.samples)) + newer.samples;
    // As a field settles its pushes shrink, and the older ones would drown the newer.
    const double shrunk = std::min(1.3 * newer.scale() / scale(), 1.0);
    const auto mixed = [&](double ErrorMeans::*mean, double factor) {
        return std::lerp(this->*mean * factor, newer.*mean, newer.samples / total);
    };
    return {total, mixed(&ErrorMeans::misses, shrunk), mixed(&ErrorMeans::pushes, shrunk),
            mixed(&ErrorMeans::squares, shrunk), mixed(&ErrorMeans::crowdMisses, 1)};
}

double ErrorMeans::scale() const {
    return std::max({pushes, squares, negligiblePush * negligiblePush});
}

void ErrorRecord::relax(const Rules& rules) {
    if (const double share = lately.error() / (allowance * rules.tolerance); share < 0.4)
        strictness = std::max(strictness * std::max(share / 0.6, 0.25), 1.0);
}

Parameters<ErrorRecord> errorRecordParameters() {
    static const auto table = std::to_array<Parameter<ErrorRecord>>({
        member<&ErrorRecord::strictness>({.key = "strictness", .valid = {1, mostStrictness}}),
        member<&ErrorRecord::checkedFor>({.key = "checked_for", .valid = {0, 0x1p53}}),
        member<&ErrorRecord::checkedAt>({.key = "checked_at", .valid = {0, 0x1p53}}),
        member<&ErrorRecord::thoroughSteps>({.key = "thorough_steps", .valid = {0, 100}}),
        member<&ErrorRecord::allowance>({.key = "allowance", .valid = {1, unevenAllowance}}),
        meanParameter<&ErrorMeans::samples>("samples"),
        meanParameter<&ErrorMeans::misses>("misses"),
        meanParameter<&ErrorMeans::pushes>("pushes"),
        meanParameter<&ErrorMeans::squares>("squares"),
        meanParameter<&ErrorMeans::crowdMisses>("crowd_misses"),
    });
    return table;
}

double uncertaintyOf(std::span<const shared::Comparison> comparisons, const ErrorMeans& means,
                     std::size_t count) {
    if (comparisons.size() == count || means.misses == 0)
        return 0;
    // The delta method for a ratio of two means. The root halves it.
    double variance = 0;
    for (const shared::Comparison& comparison : comparisons) {
        const double scale =
            means.pushes > means.squares ? squaredLength(comparison.exactPush) : comparison.squares;
        variance += std::pow(missOf(comparison) / means.misses - scale / means.scale(), 2) / means.samples;
    }
    return std::sqrt(variance / means.samples) / 2;
}

} // namespace manafield
