#pragma once

#include <filesystem>
#include <string>

namespace manafield {

/// As UTF-8. Nothing outside this layer may turn a path into text in another way.
std::string utf8Of(const std::filesystem::path& path);
/// The same with forward slashes, for a file that other systems will read.
std::string portableUtf8Of(const std::filesystem::path& path);
/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

/// Throws an InputError if the file cannot be read or is larger than `mostBytes`.
std::string readFile(const std::filesystem::path& path, std::size_t mostBytes);

} // namespace manafield
