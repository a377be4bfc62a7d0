// The pictures and tables that fills name, and the file of a map.
#pragma once

#include "core/polarities.hpp"
#include "sim/fill.hpp"

#include <filesystem>
#include <functional>

namespace manafield {

struct TextFile {
    /// Absolute.
    std::string path;
    std::string text;
};

/// Give what a `path` stands for, or throw an InputError.
struct FillSource {
    std::function<std::shared_ptr<const DensityImage>(const std::string& path)> picture;
    std::function<std::shared_ptr<const ParticleTable>(const std::string& path, const PolarityTable&)> table;
    std::function<TextFile(const std::string& path)> text;
};

/// Reads each file once, however many fills name it.
FillSource filesIn(const std::filesystem::path& folder);

/// A file that gives the fill's particles: its own, unless that is gone or has changed. Otherwise a copy in
/// the folder, which is written if need be and never replaces anything.
std::filesystem::path fileFor(const Fill& fill, const PolarityTable& polarities,
                              const std::filesystem::path& folder);

} // namespace manafield
