// Quick passes over a TOML text that do not parse it.
#pragma once

#include "io/toml_file.hpp"

namespace manafield {

/// Parsing takes seconds over a long list, and a key of many
/// thousand parts overflows the library's stack. Throws an InputError.
void requireWithinLimits(std::string_view text, const std::string& origin, std::span<const Table> tables);
/// Throws an InputError if a list has more entries than its table allows.
void requireFewEnough(const Table& table, std::size_t entries, std::string_view where);

/// The text need not be valid.
bool hasComments(std::string_view text);

} // namespace manafield
