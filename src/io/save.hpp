// A whole state as a .mfsave. docs/files.md gives the layout.
#pragma once

#include "sim/state.hpp"

namespace manafield {

inline constexpr std::uint32_t saveFormat = 2;
inline constexpr std::size_t largestSave = 2'000'000'000;

std::string encodeSave(const Snapshot& snapshot);
/// Throws an InputError that names the origin. Each of `settings` is a KEY=VALUE that overrides the saved
/// scene; one that could not take effect is refused.
Snapshot decodeSave(std::string_view bytes, const std::string& origin,
                    std::span<const std::string> settings = {});

/// Throws an InputError that names the save if the key, or KEY=VALUE, says only how a run begins.
void requireEffectOnSave(std::string_view key, std::string_view save);

/// What is inside the compression and the checksum, for tests and fuzzers that have to get past them.
Snapshot decodeSaveContent(std::string_view content, const std::string& origin,
                           std::span<const std::string> settings = {});
std::string encodeSaveContent(const Snapshot& snapshot);

} // namespace manafield
