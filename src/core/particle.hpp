#pragma once

#include "core/shared.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace manafield {

enum class Polarity : std::uint8_t { positive, negative };
inline constexpr std::array<std::string_view, 2> polarityNames{"positive", "negative"};

constexpr Polarity opposite(Polarity polarity) {
    return polarity == Polarity::positive ? Polarity::negative : Polarity::positive;
}

/// A position in world units.
using Point = glm::dvec2;
/// A position and polarity as the engines store them; see shaders/shared/place.glsl.
using Place = glm::uvec2;

inline Polarity polarityOf(Place place) {
    return static_cast<Polarity>(shared::polarityBit(place));
}

struct Particle {
    Place place{0};
    glm::vec2 velocity{0};
    std::uint64_t id = 0;

    bool operator==(const Particle&) const = default;
};

inline std::uint32_t keyOfId(std::uint64_t id) {
    return shared::keyOfId(glm::uvec2(id, id >> 32U));
}

/// A count by polarity.
struct Census {
    std::size_t positive = 0;
    std::size_t negative = 0;

    std::size_t total() const { return positive + negative; }
    bool mixed() const { return positive > 0 && negative > 0; }
    void count(Place place) { ++(polarityOf(place) == Polarity::positive ? positive : negative); }
    bool operator==(const Census&) const = default;

    Census& operator+=(Census other) {
        positive += other.positive;
        negative += other.negative;
        return *this;
    }

    Census& operator-=(Census other) {
        positive -= other.positive;
        negative -= other.negative;
        return *this;
    }
};

} // namespace manafield
