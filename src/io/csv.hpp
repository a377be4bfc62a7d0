#pragma once

#include <string>

namespace manafield {

/// In quotes if it needs them. The caller sees to it that users' text does not come first, where a spreadsheet
/// might take it for a formula.
inline std::string csvField(std::string_view text) {
    if (text.find_first_of(",;\t\"\r\n") == std::string_view::npos)
        return std::string(text);
    std::string field = "\"";
    for (const char letter : text)
        field.append(letter == '"' ? 2 : 1, letter);
    return field + '"';
}

} // namespace manafield
