#pragma once

#include "core/particle.hpp"

#include <numbers>

namespace manafield {

/// SplitMix64's finaliser: each input bit flips about half of the output's.
constexpr std::uint64_t scramble(std::uint64_t value) {
    value += 0x9e3779b97f4a7c15U;
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31U);
}

/// In the unit of shared::happens().
inline std::uint32_t wholeChance(double chance) {
    return static_cast<std::uint32_t>(std::round(0x1p31 * chance));
}

inline Point heading(double turns) {
    return {std::cos(2 * std::numbers::pi * turns), std::sin(2 * std::numbers::pi * turns)};
}

/// Random numbers that depend on their keys alone, so that the order of asking never matters.
class KeyedRandom {
public:
    explicit KeyedRandom(std::uint64_t seed) : bits_(scramble(seed)) {}

    KeyedRandom keyed(std::uint64_t key) const { return KeyedRandom(bits_ ^ key); }
    std::uint64_t bits() const { return bits_; }
    /// In [0, 1).
    double fraction() const { return static_cast<double>(bits_ >> 11U) * 0x1p-53; }
    Point inUnitSquare() const { return {keyed(0).fraction(), keyed(1).fraction()}; }

    /// Evenly over the area between two radii.
    Point inRing(double inner, double outer) const {
        const Point square = inUnitSquare();
        return heading(square.x) * std::sqrt(std::lerp(inner * inner, outer * outer, square.y));
    }

private:
    std::uint64_t bits_;
};

} // namespace manafield
