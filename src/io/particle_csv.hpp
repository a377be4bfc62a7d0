#pragma once

#include "sim/state.hpp"

#include <filesystem>

namespace manafield {

/// Sorted by id. Reading a position back gives the very same place.
void writeParticleCsv(const std::filesystem::path& path, const Snapshot& snapshot);
/// It reads back as the same table.
void writeParticleTable(const std::filesystem::path& path, const ParticleTable& table,
                        const PolarityTable& polarities);

} // namespace manafield
