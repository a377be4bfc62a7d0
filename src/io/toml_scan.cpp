#include "io/toml_scan.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace manafield {

namespace {

constexpr int mostKeyParts = 16;

/// The position of the last letter of the comment or string that begins at `at`; otherwise `at`.
std::size_t endOfText(std::string_view text, std::size_t at) {
    const char letter = text[at];
    if (letter == '#')
        return std::min(text.find('\n', at), text.size()) - 1;
    if (letter != '"' && letter != '\'')
        return at;
    const std::string quote(text.substr(at).starts_with(std::string(3, letter)) ? 3 : 1, letter);
    for (at += quote.size(); at < text.size() && !text.substr(at).starts_with(quote);) {
        if (quote.size() == 1 && text[at] == '\n') // it was never closed
            return at - 1;
        at += letter == '"' && text[at] == '\\' ? 2U : 1U;
    }
    while (quote.size() == 3 && at + 1 < text.size() && text[at + 1] == letter)
        ++at;
    return at;
}

/// The table that a line's first word names, or null.
const Table* tableNamedBy(std::string_view line, std::span<const Table> tables) {
    line.remove_prefix(std::min(line.find_first_not_of("[ \t\"'\xEF\xBB\xBF"), line.size()));
    const std::string word = lowerCase(line.substr(0, line.find_first_of("] \t\"'=\n")));
    const auto found =
        std::find_if(tables.begin(), tables.end(), [&](const Table& table) { return table.name == word; });
    return found == tables.end() ? nullptr : &*found;
}

} // namespace

void requireWithinLimits(std::string_view text, const std::string& origin, std::span<const Table> tables) {
    std::map<const Table*, std::size_t> entries;
    const Table* named = tableNamedBy(text, tables);
    int depth = 0;
    int dots = 0;
    for (std::size_t at = 0; at < text.size(); at = endOfText(text, at) + 1) {
        const auto where = [&] {
            return fmt::format("{}:{}", origin, 1 + std::count(text.data(), text.data() + at, '\n'));
        };
        const char letter = text[at];
        if (letter == '[' || letter == '{') {
            // The second bracket of [[name]], or a brace of name = [{}, {}].
            if (++depth == 2 && named && ++entries[named] > named->most)
                requireFewEnough(*named, entries[named], where());
        } else if (letter == ']' || letter == '}') {
            --depth;
        } else if (letter == '=' || letter == ',' || letter == '\n') {
            dots = 0;
            if (letter == '\n' && depth == 0)
                named = tableNamedBy(text.substr(at + 1), tables);
        } else if (letter == '.' && ++dots == mostKeyParts) {
            failAt(where(), fmt::format("a key nests more than {} tables deep", mostKeyParts));
        }
    }
}

void requireFewEnough(const Table& table, std::size_t entries, std::string_view where) {
    if (entries > table.most)
        failAt(where, fmt::format("a file holds at most {} {}s", withSeparators(table.most), table.name));
}

bool hasComments(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); at = endOfText(text, at) + 1)
        if (text[at] == '#')
            return true;
    return false;
}

} // namespace manafield
