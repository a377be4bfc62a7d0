#pragma once

#include <filesystem>
#include <string>

namespace manafield {

/// Throws an InputError if the file cannot be read or is larger than `mostBytes`.
std::string readFile(const std::filesystem::path& path, std::size_t mostBytes);

/// Our folder under the one that an XDG variable names, or else under its default in the home folder.
std::filesystem::path xdgFolder(const char* variable, const char* inHome);

/// Empty if the environment variable is not set.
std::string environmentValue(const char* name);

} // namespace manafield
