#pragma once

#include "core/laws/law_kind.hpp"
#include <span>

namespace manafield {

/// A position in lawKinds().
enum class Law : std::uint8_t {};

std::span<const LawKind> lawKinds();
std::span<const std::string_view> lawNames();

/// Throws an InputError if there is none.
Law lawNamed(std::string_view name);

inline const LawKind& kindOf(Law law) {
    return lawKinds()[static_cast<std::size_t>(law)];
}

} // namespace manafield
