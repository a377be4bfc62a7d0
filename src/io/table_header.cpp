#include "io/table_header.hpp"

#include "core/text.hpp"
#include "io/table_numbers.hpp"
#include "io/toml_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace manafield {

namespace {

constexpr std::string_view delimiters = ",;\t ";
constexpr std::size_t mostLinesAbove = 100;

using Cells = std::vector<std::string_view>;

/// A line that may be the header: a title, a comment or a row can have an x and a y among its words too.
struct Candidate {
    TableHeader header;
    std::size_t line = 0;
    /// Just below it.
    CsvCursor below;
    std::string_view repeated{};
};

Cells cellsOf(CsvCursor cursor, char delimiter) {
    Cells cells;
    return cursor.readRow(delimiter, cells) ? cells : Cells();
}

std::optional<Candidate> candidateOf(const Cells& names, char delimiter, std::size_t line,
                                     const CsvCursor& below) {
    Candidate found{{delimiter, names.size()}, line, below};
    for (std::size_t cell = 0; cell < names.size(); ++cell) {
        const auto* column = std::find(tableColumns.begin(), tableColumns.end(), lowerCase(names[cell]));
        if (column != tableColumns.end() &&
            std::exchange(found.header.cells.at(static_cast<std::size_t>(column - tableColumns.begin())), cell))
            found.repeated = *column;
    }
    return found.header.cells[0] && found.header.cells[1] ? std::optional(found) : std::nullopt;
}

/// If the row at the cursor names x and y, this adds the ways to read it and goes past it.
bool takeCandidates(CsvCursor& cursor, std::vector<Candidate>& candidates) {
    CsvCursor start = cursor;
    const bool indented = cursor.restOfLine().starts_with(' ');
    if (cursor.restOfLine().starts_with('#')) // as numpy writes a header
        start.skip(1);
    Cells names;
    for (const char delimiter : delimiters) {
        CsvCursor end = start;
        const auto found =
            end.readRow(delimiter, names) ? candidateOf(names, delimiter, start.line(), end) : std::nullopt;
        if (!found)
            continue;
        candidates.push_back(*found);
        names.insert(names.begin(), ""); // between spaces, the unnamed index of pandas shows only as an indent
        if (const auto indexed = candidateOf(names, delimiter, start.line(), end);
            indexed && indented && delimiter == ' ')
            candidates.push_back(*indexed);
        cursor = end;
        return true;
    }
    return false;
}

bool isNumber(std::string_view cell) {
    return TableNumbers(',').read(cell, 0).has_value();
}

bool holdsOnlyNumbers(const CsvCursor& cursor) {
    return std::any_of(delimiters.begin(), delimiters.end(), [&](char delimiter) {
        const Cells cells = cellsOf(cursor, delimiter);
        return cells.size() > 1 && std::all_of(cells.begin(), cells.end(), isNumber);
    });
}

bool fits(const TableHeader& header, const CsvCursor& row) {
    const Cells cells = isTableComment(row.restOfLine()) ? Cells() : cellsOf(row, header.delimiter);
    const auto holdsNumber = [&](std::optional<std::size_t> cell) { return cell && isNumber(cells[*cell]); };
    return cells.size() == header.width && holdsNumber(header.cells[0]) && holdsNumber(header.cells[1]);
}

/// The last that fits the first row. numpy writes a header as it is given, whatever it puts between the
/// numbers, so the row may have another delimiter.
std::optional<Candidate> fitting(const std::vector<Candidate>& candidates, const CsvCursor& row) {
    for (std::size_t index = candidates.size(); index-- > 0;)
        for (Candidate tried = candidates[index];
             const char delimiter : tried.header.delimiter + std::string(delimiters)) {
            tried.header.delimiter = delimiter;
            if (fits(tried.header, row))
                return tried;
        }
    return std::nullopt;
}

/// For a first row that is wrong, so that the message is about its own columns.
const Candidate& likeliestOf(const std::vector<Candidate>& candidates) {
    const auto worded = [](const Candidate& each) { return each.header.delimiter == ' '; };
    const auto likeliest = std::find_if_not(candidates.begin(), candidates.end(), worded);
    return likeliest == candidates.end() ? candidates.front() : *likeliest;
}

} // namespace

bool isTableComment(std::string_view line) {
    return line == "#" || line.starts_with("# ");
}

TableHeader readTableHeader(CsvCursor& cursor, const std::string& origin) {
    std::vector<Candidate> candidates;
    while (!cursor.done() && cursor.line() <= mostLinesAbove && !fitting(candidates, cursor)) {
        if (takeCandidates(cursor, candidates))
            continue;
        const std::string_view line = cursor.restOfLine();
        const bool blank = line.find_first_not_of(delimiters) == std::string_view::npos;
        if (!blank && !isTableComment(line) && (!candidates.empty() || holdsOnlyNumbers(cursor)))
            break;
        cursor.skipLine();
    }
    if (candidates.empty())
        failAt(fmt::format("{}:{}", origin, cursor.done() ? 1 : cursor.line()),
               "a table begins with a header that names the columns x and y, such as x,y,vx,vy,polarity, and "
               "this one has none");
    const Candidate best = fitting(candidates, cursor).value_or(likeliestOf(candidates));
    if (!best.repeated.empty())
        failAt(fmt::format("{}:{}", origin, best.line), fmt::format("two columns are named {}", best.repeated));
    cursor = best.below;
    return best.header;
}

} // namespace manafield
