// The [terrain.NAME], [map], [[region]] and [[wall]] tables of a scene.
#pragma once

#include "io/fill_files.hpp"
#include "io/toml_file.hpp"
#include "sim/scene.hpp"

namespace manafield {

/// The kinds of terrain, with no tiles yet.
Terrain readTerrainKinds(const TomlFile& document, const PolarityTable& polarities);

/// Regions lie over the map, and walls over all.
void readTiles(Scene& scene, const TomlFile& document, const FillSource& source);

} // namespace manafield
