#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace manafield {

/// ASCII letters only, whatever the locale.
std::string lowerCase(std::string_view text);

std::string_view trimmed(std::string_view text);

/// Levenshtein's.
std::size_t editDistance(std::string_view from, std::string_view to);

/// The index of a name in any letter case. Throws an InputError that suggests one.
std::size_t chooseName(std::string_view what, std::string_view typed, std::span<const std::string_view> valid);

/// Rounded to this many significant decimal digits.
double toDigits(double value, int digits);

/// Such as "1,200".
std::string withSeparators(std::uint64_t number);

/// Such as "did you mean 'range'? Valid: law, range, strength".
std::string suggestName(std::string_view wrong, std::span<const std::string_view> valid);

bool isUtf8(std::string_view text);

/// Throws an InputError unless the text is one short line of UTF-8, which any file of ours can hold.
void requirePlainText(std::string_view what, std::string_view text);

} // namespace manafield
