#pragma once

#include "core/shared.hpp"
#include <array>
#include <cstdint>

namespace manafield::colours {

// Amber and sky blue differ along the axis that the common kinds of colour blindness keep.
inline const glm::vec3 amber{1.0f, 0.66f, 0.22f};
inline const glm::vec3 sky{0.28f, 0.68f, 1.0f};
inline const glm::vec3 background{0.027f, 0.035f, 0.063f};
inline const glm::vec3 text{0.9f, 0.92f, 0.96f};
inline const glm::vec3 mutedText{0.58f, 0.63f, 0.72f};
inline const glm::vec3 panel{0.075f, 0.088f, 0.125f};
inline const glm::vec3 wall{0.17f, 0.19f, 0.26f};
inline const glm::vec3 wallEdge{0.42f, 0.47f, 0.6f};
inline const glm::vec3 warning{1.0f, 0.55f, 0.5f};

inline glm::vec3 fromHex(std::uint32_t bits) {
    return glm::vec3(glm::uvec3(bits >> 16U, bits >> 8U, bits) & 255U) / 255.0f;
}

/// Each is far from those before it, also as people with any of the three kinds of dichromacy see them.
inline constexpr std::array<std::uint32_t, 16> palette{
    0xffa838, 0x47adff, 0xe0388f, 0x55ffcc, 0x9138ff, 0xffff33, 0x3c9610, 0xccccff,
    0xff2a20, 0xff77d0, 0x999977, 0x8877ff, 0x99cc88, 0x9955bb, 0xffdd88, 0xbb6655};

} // namespace manafield::colours
