#include "io/sections.hpp"

#include "core/rules.hpp"

#include <fmt/format.h>

namespace manafield {

std::string pathOf(const Section& section, const Entry& entry) {
    return section.path.empty() ? entry.key : section.path + '.' + entry.key;
}

double numberOf(const Section& section, const Entry& entry, const ParameterInfo& parameter) {
    return locating(entry.where, section.path.empty() ? "" : section.path + '.', [&] {
        if (const auto* text = std::get_if<std::string>(&entry.value))
            return parameter.parse(*text);
        if (const auto* toggle = std::get_if<bool>(&entry.value))
            return parameter.parse(*toggle ? "true" : "false");
        const auto* number = std::get_if<double>(&entry.value);
        if (!number || parameter.type == ValueType::choice)
            throw InputError(fmt::format("{} must be {}", parameter.key, parameter.describeAllowed()));
        parameter.require(*number);
        return *number;
    });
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

std::string lineOf(const ParameterInfo& parameter, double value) {
    if (parameter.type == ValueType::choice)
        return fmt::format("{} = {}\n", parameter.key, tomlText(parameter.describe(value)));
    if (parameter.type == ValueType::toggle)
        return fmt::format("{} = {}\n", parameter.key, parameter.describe(value));
    return fmt::format("{} = {}{}\n", parameter.key, value, value == 0 && std::signbit(value) ? ".0" : "");
}

std::string headed(std::string_view heading, const std::string& lines) {
    return lines.empty() ? "" : fmt::format("\n{}\n{}", heading, lines);
}

} // namespace manafield
