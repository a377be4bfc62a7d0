#pragma once

#include "io/csv.hpp"

#include <array>
#include <optional>

namespace manafield {

inline constexpr std::array<std::string_view, 5> tableColumns{"x", "y", "vx", "vy", "polarity"};

/// What the top of a table says about its rows.
struct TableHeader {
    char delimiter = ',';
    /// How many cells a row has.
    std::size_t width = 0;
    /// The cell that holds each of tableColumns.
    std::array<std::optional<std::size_t>, tableColumns.size()> cells{};
};

/// Passes over titles and comments to the line that names x and y, and leaves the cursor below it.
/// Throws an InputError that names the origin and the line.
TableHeader readTableHeader(CsvCursor& cursor, const std::string& origin);

/// A cell may begin with # too, as a colour does, so it takes a blank after it to make a comment.
bool isTableComment(std::string_view line);

} // namespace manafield
