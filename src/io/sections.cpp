#include "io/sections.hpp"

#include "core/rules.hpp"

#include <fmt/format.h>

namespace manafield {

std::string pathOf(const Section& section, const Entry& entry) {
    return section.path.empty() ? entry.key : section.path + '.' + entry.key;
}

Value valueFor(const Section& section, const Entry& entry, const ParameterInfo& parameter,
               const Value& earlier) {
    return locating(entry.where, section.path.empty() ? "" : section.path + '.', [&] {
        const std::size_t dot = entry.key.find('.');
        if (dot != std::string::npos && parameter.type == ValueType::table) {
            auto cells = std::get<TableOf<double>>(earlier);
            cells[entry.key.substr(dot + 1)] =
                std::get<double>(ParameterInfo{.key = entry.key, .valid = parameter.valid}.accept(entry.value));
            return Value(cells);
        }
        const bool choiceByNumber =
            parameter.type == ValueType::choice && std::holds_alternative<double>(entry.value);
        if (dot != std::string::npos || choiceByNumber || entry.value == Value())
            throw InputError(fmt::format("{} must be {}", parameter.key, parameter.describeAllowed()));
        return parameter.accept(entry.value);
    });
}

double numberOf(const Section& section, const Entry& entry, const ParameterInfo& parameter) {
    return std::get<double>(valueFor(section, entry, parameter));
}

const std::string& textOf(const Section& section, const Entry& entry) {
    const auto* text = std::get_if<std::string>(&entry.value);
    if (!text)
        failAt(entry.where, fmt::format("{} must be text in quotes", pathOf(section, entry)));
    return *text;
}

const Entry& required(const Section& section, std::string_view key) {
    const Entry* entry = section.find(key);
    if (!entry)
        failAt(section.where, fmt::format("{} needs '{}'", section.path, key));
    return *entry;
}

void failUnknown(const Section& section, const Entry& entry, std::span<const std::string_view> valid) {
    const bool misplaced = section.path != "rules" && findParameter(ruleParameters(), entry.key);
    failAt(entry.where,
           fmt::format("unknown key '{}'; {}{}", pathOf(section, entry), suggestName(entry.key, valid),
                       misplaced ? fmt::format(". For the rule, write rules.{}", entry.key) : ""));
}

const Entry& deciding(const Section& section, std::string_view key) {
    if (!section.find(key))
        for (const Entry& entry : section.entries)
            if (editDistance(entry.key, key) <= 2)
                failUnknown(section, entry, {&key, 1});
    return required(section, key);
}

std::string lineOf(const ParameterInfo& parameter, const Value& value) {
    std::string text;
    if (const auto* texts = std::get_if<std::vector<std::string>>(&value))
        for (const std::string& each : *texts)
            text += tomlText(each) + ", ";
    else if (const auto* points = std::get_if<std::vector<Point>>(&value))
        for (const Point point : *points)
            text += fmt::format("{}  [{}],\n", text.empty() ? "\n" : "", parameter.textOf(point));
    else if (const auto* cells = std::get_if<TableOf<double>>(&value))
        for (const auto& [name, cell] : *cells)
            text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", tomlText(name), cell);
    else
        text = parameter.textOf(value);

    const ValueType type = parameter.type;
    if (type == ValueType::choice || type == ValueType::text || type == ValueType::colour)
        text = tomlText(text);
    else if (!parameter.numeric())
        text = type == ValueType::table ? "{ " + text + " }" : '[' + text + ']';
    return fmt::format("{} = {}\n", parameter.key, text == "-0" ? "-0.0" : text);
}

std::string keyText(const std::string& name) {
    constexpr std::string_view bare = "abcdefghijklmnopqrstuvwxyz0123456789_-";
    return lowerCase(name).find_first_not_of(bare) == std::string::npos ? name : tomlText(name);
}

std::string headed(std::string_view heading, const std::string& lines) {
    return lines.empty() ? "" : fmt::format("\n{}\n{}", heading, lines);
}

} // namespace manafield
