// Values of every type, to and from the text that a user types.
#include "core/colours.hpp"
#include "core/errors.hpp"
#include "core/parameter.hpp"
#include <charconv>
#include <fmt/format.h>

namespace manafield {

namespace {

/// The parts between any of these signs, but for empty ones.
std::vector<std::string> partsOf(std::string_view text, std::string_view signs) {
    std::vector<std::string> parts;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find_first_of(signs, start), text.size());
        if (const std::string_view part = trimmed(text.substr(start, end - start)); !part.empty())
            parts.emplace_back(part);
    }
    return parts;
}

Value colourFrom(std::string_view text) {
    unsigned bits = 0;
    if (text.size() != 7 || text[0] != '#' ||
        std::from_chars(&text[1], &text[6] + 1, bits, 16).ptr != &text[6] + 1)
        return {};
    return colours::fromHex(bits);
}

/// Empty if the text has the wrong form. `number` describes each number in it.
Value typedValue(ValueType type, const std::string& text, const ParameterInfo& number) {
    if (type == ValueType::text)
        return text;
    if (type == ValueType::colour)
        return colourFrom(trimmed(text));
    if (type == ValueType::textList)
        return partsOf(text, ",");
    const std::vector<std::string> parts = partsOf(text, type == ValueType::table ? ",={}" : " ,;[]()");
    if (type == ValueType::pair)
        return parts.size() == 1 || parts.size() == 2
                   ? Point(number.parse(parts.front()), number.parse(parts.back()))
                   : Value();
    if (parts.size() % 2 != 0)
        return {};
    std::vector<Point> points;
    TableOf<double> cells;
    for (std::size_t i = 0; i < parts.size(); i += 2)
        if (type == ValueType::table)
            cells[lowerCase(parts[i])] = number.parse(parts[i + 1]);
        else
            points.emplace_back(number.parse(parts[i]), number.parse(parts[i + 1]));
    return type == ValueType::table ? Value(cells) : Value(points);
}

} // namespace

Value ParameterInfo::accept(const Value& given) const {
    const auto* text = std::get_if<std::string>(&given);
    if (!unsetWord.empty() && (text ? lowerCase(trimmed(*text)) == unsetWord : given == Value()))
        return {};
    const ParameterInfo number{.key = key, .valid = valid};
    if (text && numeric())
        return parse(*text);
    const Value typed = text ? typedValue(type, *text, number) : Value();
    const Value& value = text ? typed : given;

    const auto* texts = std::get_if<std::vector<std::string>>(&value);
    const auto* points = std::get_if<std::vector<Point>>(&value);
    const auto* cells = std::get_if<TableOf<double>>(&value);
    const auto checked = [&](Point pair) {
        number.require(pair.x);
        number.require(pair.y);
        return pair;
    };
    if (const auto* single = std::get_if<double>(&value); single && (numeric() || type == ValueType::pair))
        return numeric() ? (require(*single), value) : checked(Point(*single));
    if (const auto* pair = std::get_if<Point>(&value); pair && type == ValueType::pair)
        return checked(*pair);
    if (texts && texts->size() == 2 && type == ValueType::pair)
        return Point(number.parse(texts->front()), number.parse(texts->back()));
    if (points && points->empty() && type == ValueType::textList) // [] does not say what it lists
        return std::vector<std::string>();
    if (points && type == ValueType::pointList) {
        std::for_each(points->begin(), points->end(), checked);
    } else if (cells && type == ValueType::table) {
        for (const auto& [name, cell] : *cells)
            number.require(cell);
    } else if (!(texts && type == ValueType::textList) && !(text && type == ValueType::text) &&
               !(std::holds_alternative<glm::vec3>(value) && type == ValueType::colour)) {
        throw InputError(fmt::format("{} must be {}", key, describeAllowed()));
    }
    return value;
}

std::string ParameterInfo::textOf(const Value& value) const {
    std::vector<std::string> parts;
    if (const auto* number = std::get_if<double>(&value))
        return type == ValueType::number ? fmt::to_string(*number) : describe(*number);
    if (const auto* text = std::get_if<std::string>(&value))
        return *text;
    if (const auto* colour = std::get_if<glm::vec3>(&value)) {
        const glm::uvec3 bytes = glm::round(*colour * 255.0f);
        return fmt::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b);
    }
    if (const auto* pair = std::get_if<Point>(&value))
        return fmt::format("{}, {}", pair->x, pair->y);
    if (const auto* texts = std::get_if<std::vector<std::string>>(&value))
        parts = *texts;
    else if (const auto* points = std::get_if<std::vector<Point>>(&value))
        for (const Point point : *points)
            parts.push_back(textOf(point));
    else if (const auto* cells = std::get_if<TableOf<double>>(&value))
        for (const auto& [name, cell] : *cells)
            parts.push_back(fmt::format("{} = {}", name, cell));
    else
        return std::string(unsetWord);
    return fmt::to_string(fmt::join(parts, type == ValueType::pointList ? "; " : ", "));
}

} // namespace manafield
