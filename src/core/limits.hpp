#pragma once

#include <cstddef>

namespace manafield {

inline constexpr std::size_t mostParticles = 50'000'000;
inline constexpr std::size_t mostGizmos = 20'000;
/// Of a world that has walls or terrain.
inline constexpr std::size_t mostWalledTiles = 4'200'000;
inline constexpr int longestWalledSide = 16'384;
/// Of a picture that is read.
inline constexpr std::size_t mostPixels = 64'000'000;
/// Of all the tables of a scene, and the bytes of one.
inline constexpr std::size_t mostTableRows = 20'000'000;
inline constexpr std::size_t largestTable = 2'000'000'000;
/// In bytes, of a TOML file.
inline constexpr std::size_t largestText = 32'000'000;
/// How far particles born on one point are moved apart, unless there are too few places that near.
inline constexpr double longestNudge = 0.001;
/// In a larger world, a place could not resolve a nudge.
inline constexpr double largestWorldSide = 1e6;
/// Of any strength, speed, rate or radius. Products of such values stay finite in single precision.
inline constexpr double largestValue = 1e9;
/// Along one axis, of a particle that is read. A step's rounding can take one past the highest max_speed.
inline constexpr double largestSpeed = 2 * largestValue;

} // namespace manafield
