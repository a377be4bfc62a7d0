#include "core/text.hpp"

#include "core/errors.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <vector>

namespace manafield {

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

double toDigits(double value, int digits) {
    const std::string text = fmt::format("{:.{}g}", value, digits);
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

std::string withSeparators(std::uint64_t number) {
    return fmt::format("{}", fmt::group_digits(number));
}

std::string suggestName(std::string_view wrong, std::span<const std::string_view> valid) {
    if (valid.empty())
        return "there is none to choose from";
    const std::string typed = lowerCase(wrong.substr(0, 64));
    const auto nearest = std::min_element(valid.begin(), valid.end(), [&](auto a, auto b) {
        return editDistance(typed, lowerCase(a)) < editDistance(typed, lowerCase(b));
    });
    constexpr std::size_t mostListed = 24;
    const bool farOff =
        editDistance(typed, lowerCase(*nearest)) > std::max<std::size_t>(2, nearest->size() / 2);
    if (farOff && valid.size() <= mostListed)
        return fmt::format("valid: {}", fmt::join(valid, ", "));
    if (valid.size() == 1 || valid.size() > mostListed)
        return fmt::format("did you mean '{}'?", *nearest);
    return fmt::format("did you mean '{}'? Valid: {}", *nearest, fmt::join(valid, ", "));
}

std::size_t chooseName(std::string_view what, std::string_view typed, std::span<const std::string_view> valid) {
    const auto found = std::find(valid.begin(), valid.end(), lowerCase(trimmed(typed)));
    if (found == valid.end())
        throw InputError(fmt::format("{} cannot be '{}'; {}", what, typed, suggestName(typed, valid)));
    return static_cast<std::size_t>(found - valid.begin());
}

bool isUtf8(std::string_view text) {
    return utf8::is_valid(text.begin(), text.end());
}

void requirePlainText(std::string_view what, std::string_view text) {
    constexpr std::size_t mostBytes = 1000;
    const auto control = [](unsigned char byte) { return byte < ' '; };
    if (text.size() > mostBytes || std::any_of(text.begin(), text.end(), control) || !isUtf8(text))
        throw InputError(
            fmt::format("{} must be one line of UTF-8 text, of at most {} bytes", what, mostBytes));
}

} // namespace manafield
