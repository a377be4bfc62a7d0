#pragma once

#include <filesystem>
#include <string>

namespace manafield {

/// Throws an InputError if the file cannot be read or is larger than `mostBytes`.
std::string readFile(const std::filesystem::path& path, std::size_t mostBytes);

} // namespace manafield
