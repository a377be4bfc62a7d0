#pragma once

#include "core/rules.hpp"

#include <span>

namespace manafield {

/// Means over sampled particles, at strength 1. docs/rules.md defines the error from them.
struct ErrorMeans {
    /// How many particles they stand for.
    double samples = 0;
    /// The squared error of the push, the squared exact push, and the sum of the squares of its pairs' pushes.
    double misses = 0;
    double pushes = 0;
    double squares = 0;
    /// The squared relative error of crowd.
    double crowdMisses = 0;

    static ErrorMeans of(std::span<const shared::Comparison> comparisons, const shared::Motion& motion);
    /// With newer means mixed in. The older ones fade, so that it follows a field that changes.
    ErrorMeans followedBy(const ErrorMeans& newer) const;

    /// The square of what the error is relative to.
    double scale() const;
    double error() const { return std::sqrt(misses / scale()); }
};

/// What the checks of a run have found. The rest of the run depends on it, and so it is part of the state.
struct ErrorRecord {
    /// See Problem::strictness.
    double strictness = 1;
    /// A fingerprint of the plan and the field that the last thorough check passed. With any other, one is due.
    std::uint64_t checkedFor = 0;
    /// The step of that check.
    std::uint64_t checkedAt = 0;
    /// How many of the coming steps get one anyway, because the field is new and may change abruptly.
    std::uint32_t thoroughSteps = 0;
    ErrorMeans lately;
    /// The multiple of the tolerance that the last check held the error to. It is over 1 on an uneven field.
    double allowance = 1;

    /// Empty before the first check.
    std::optional<double> error() const {
        return lately.samples > 0 ? std::optional(lately.error()) : std::nullopt;
    }
    /// What the rules allow the field, as far as the checks can tell how even it is.
    double allowed(const Rules& rules) const { return rules.tolerance * (allowance > 1 ? unevenAllowance : 1); }
    /// Lowers the strictness if the error has fallen far under its allowance.
    void relax(const Rules& rules);
};

/// All its members, for saves and hashes.
Parameters<ErrorRecord> errorRecordParameters();

/// The standard error of ErrorMeans::error(), as a share of it, for a sample out of `count` particles.
double uncertaintyOf(std::span<const shared::Comparison> comparisons, const ErrorMeans& means,
                     std::size_t count);

} // namespace manafield
