#pragma once

#include "sim/scene.hpp"

namespace manafield {

/// The terrain and the walls of a scene: as rectangles if they are few, and otherwise as a map in characters.
std::string tilesText(const Scene& scene, bool complete);

} // namespace manafield
