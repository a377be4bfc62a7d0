#include "core/parameter.hpp"

#include "core/errors.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>

namespace manafield {

bool ParameterInfo::allows(double value) const {
    return !std::isnan(value) && nearestAllowed(value) == value;
}

double ParameterInfo::nearestAllowed(double value) const {
    switch (type) {
    case ValueType::toggle:
        return value != 0 ? 1 : 0;
    case ValueType::choice:
        return std::clamp(std::round(value), 0.0, static_cast<double>(choices.size() - 1));
    case ValueType::whole:
        return std::clamp(std::round(value), valid.low, valid.high);
    default:
        return std::clamp(value, valid.low, valid.high);
    }
}

Value ParameterInfo::scaled(Value value, double factor) const {
    if (auto* cells = std::get_if<TableOf<double>>(&value)) {
        for (auto& [name, cell] : *cells)
            cell = nearestAllowed(std::round(cell * factor));
        return value;
    }
    return nearestAllowed(std::get<double>(value) * factor);
}

std::string ParameterInfo::describeAllowed() const {
    if (namesPolarity)
        return fmt::format("a polarity's name{}{}", choices.empty() ? "" : ", or ", fmt::join(choices, " or "));
    constexpr std::array<std::string_view, 6> others{
        "text in quotes",
        R"(a colour such as "#ffaa33")",
        "a number, or a pair such as [1, 2]",
        R"(a list of names, such as ["a", "b"])",
        "a list of [x, y] pairs, such as [[100, 100], [130.5, 100]]",
        "a table of numbers, such as { a = 1, b = 2 }"};
    if (!numeric())
        return fmt::format(
            "{}{}", others.at(static_cast<std::size_t>(type) - static_cast<std::size_t>(ValueType::text)),
            unsetWord.empty() ? "" : fmt::format(R"(, or "{}")", unsetWord));
    if (type == ValueType::toggle)
        return "true or false";
    if (type == ValueType::choice)
        return fmt::format("one of {}", fmt::join(choices, ", "));
    const std::string_view noun = type == ValueType::whole ? "a whole number" : "a number";
    if (std::isinf(valid.high))
        return fmt::format("{} from {} up", noun, valid.low);
    if (valid.low == anyPositive.low)
        return fmt::format("{} above 0, up to {}", noun, valid.high);
    return fmt::format("{} from {} to {}", noun, valid.low, valid.high);
}

std::string ParameterInfo::describe(double value) const {
    if (type == ValueType::toggle)
        return value != 0 ? "true" : "false";
    if (type == ValueType::choice && allows(value))
        return std::string(choices[static_cast<std::size_t>(value)]);
    return type == ValueType::whole ? fmt::format("{}", value) : fmt::format("{:.6g}", value);
}

double ParameterInfo::parse(std::string_view text) const {
    if (type == ValueType::choice)
        return static_cast<double>(chooseName(key, text, choices));
    if (type == ValueType::toggle) {
        constexpr std::array<std::string_view, 8> noAndYes{"false", "true", "off", "on", "no", "yes", "0", "1"};
        return static_cast<double>(chooseName(key, text, noAndYes) % 2);
    }
    std::string digits(trimmed(text));
    std::erase(digits, '_'); // as TOML groups digits
    // Commas between thousands, as the panel shows a count. In any other number one might be a decimal comma.
    for (std::size_t end = digits.size(); type == ValueType::whole && end > 4 && digits[end - 4] == ',';
         end -= 4)
        digits.erase(end - 4, 1);
    const char* last = digits.data() + digits.size();
    double value = 0;
    const auto [stop, error] = std::from_chars(digits.data() + (digits.starts_with('+') ? 1 : 0), last, value);
    if (error != std::errc() || stop != last)
        throw InputError(fmt::format("{} must be {}, not '{}'", key, describeAllowed(), text));
    require(value);
    return value;
}

void failUnknownKey(std::string_view owner, std::string_view key, std::span<const std::string_view> valid) {
    throw InputError(fmt::format("{} has no '{}'; {}", owner, key, suggestName(key, valid)));
}

void requireCoordinates(double x, double y) {
    for (const double coordinate : {x, y})
        ParameterInfo{.key = "a coordinate", .valid = anyCoordinate}.require(coordinate);
}

void ParameterInfo::require(double value) const {
    if (!allows(value))
        throw InputError(fmt::format("{} must be {}, not {}", key, describeAllowed(), value));
}

} // namespace manafield
