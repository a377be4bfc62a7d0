#pragma once

#include "io/document.hpp"

namespace manafield {

/// One quick pass over a text before it is parsed. Parsing takes seconds over a long list, and a key of many
/// thousand parts overflows the library's stack. Throws an InputError.
void requireWithinLimits(std::string_view text, const std::string& origin, std::span<const Table> tables);

} // namespace manafield
