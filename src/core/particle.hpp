#pragma once

#include "core/shared.hpp"
#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <span>
#include <string_view>

namespace manafield {

/// A row of the table of polarities.
enum class Polarity : std::uint8_t { first = 0, none = shared::mostPolarities };

constexpr std::uint32_t indexOf(Polarity polarity) {
    return static_cast<std::uint32_t>(polarity);
}

/// The first `count` of them.
inline std::span<const Polarity> firstPolarities(std::size_t count = shared::mostPolarities) {
    static constexpr auto all = [] {
        std::array<Polarity, shared::mostPolarities> each{};
        for (std::size_t index = 0; index < each.size(); ++index)
            each.at(index) = static_cast<Polarity>(index);
        return each;
    }();
    return std::span(all).first(count);
}

/// A bit for each polarity.
using PolaritySet = std::uint32_t;
using shared::everyPolarity;

constexpr PolaritySet setOf(Polarity polarity) {
    return 1U << indexOf(polarity) & everyPolarity;
}

constexpr bool isAmong(Polarity polarity, PolaritySet set) {
    return (setOf(polarity) & set) != 0;
}

template <class Item>
struct ByPolarity {
    std::array<Item, shared::mostPolarities> items{};

    Item& operator[](Polarity polarity) { return items.at(indexOf(polarity)); }
    const Item& operator[](Polarity polarity) const { return items.at(indexOf(polarity)); }
    bool operator==(const ByPolarity&) const = default;
};

/// A position in world units.
using Point = glm::dvec2;

/// A position as the engines store it; see shaders/shared/place.glsl.
using Place = glm::uvec2;

struct Particle {
    Place place{0};
    glm::vec2 velocity{0};
    std::uint64_t id = 0;
    Polarity polarity = Polarity::first;

    /// Its velocity, id and polarity, as the GPU and a save hold them.
    shared::Body body() const {
        return {velocity, shared::tagOf(glm::uvec2(id, id >> 32U), indexOf(polarity))};
    }

    static Particle of(Place place, const shared::Body& body) {
        const glm::uvec2 id = shared::idOfTag(body.tag);
        return {place, body.velocity, std::uint64_t{id.y} << 32U | id.x,
                static_cast<Polarity>(body.tag.y >> 24U)};
    }

    bool operator==(const Particle&) const = default;
};

inline std::uint32_t keyOfId(std::uint64_t id) {
    return shared::keyOfId(glm::uvec2(id, id >> 32U));
}

/// A count by polarity.
struct Census {
    std::array<std::uint32_t, shared::mostPolarities> counts{};

    std::uint32_t& operator[](Polarity polarity) { return counts.at(indexOf(polarity)); }
    std::uint32_t operator[](Polarity polarity) const { return counts.at(indexOf(polarity)); }
    std::size_t total() const { return std::accumulate(counts.begin(), counts.end(), std::size_t{0}); }
    bool operator==(const Census&) const = default;

    std::size_t totalOf(PolaritySet set) const {
        std::size_t sum = 0;
        for (const Polarity polarity : firstPolarities())
            sum += isAmong(polarity, set) ? (*this)[polarity] : 0;
        return sum;
    }

    PolaritySet present() const {
        PolaritySet set = 0;
        for (const Polarity polarity : firstPolarities())
            set |= (*this)[polarity] > 0 ? setOf(polarity) : 0;
        return set;
    }

    Census& operator+=(const Census& other) {
        std::transform(counts.begin(), counts.end(), other.counts.begin(), counts.begin(), std::plus());
        return *this;
    }

    Census& operator-=(const Census& other) {
        std::transform(counts.begin(), counts.end(), other.counts.begin(), counts.begin(), std::minus());
        return *this;
    }
};

} // namespace manafield
