// The particles of a table fill, from a CSV file as people's programs save it.
#pragma once

#include "core/polarities.hpp"
#include "sim/particle_table.hpp"

#include <filesystem>
#include <memory>

namespace manafield {

/// Both throw an InputError that names the file, the line and the cause.
ParticleTable parseParticleTable(std::string_view text, const std::string& origin,
                                 const PolarityTable& polarities);
std::shared_ptr<const ParticleTable> readParticleTable(const std::filesystem::path& path,
                                                       const PolarityTable& polarities);

} // namespace manafield
