#include "core/polarity_keys.hpp"
#include "core/errors.hpp"
#include <fmt/format.h>

namespace manafield {

namespace {

/// In the order of polarityParameters().
enum PolarityKeyIndex : std::uint8_t { nameKey, numberKey, colourKey, pushKey, meetsKey, lifetimeKey };

constexpr std::array<std::string_view, 1> deletingWord{polarity_words::none};

Polarity outcomeNamed(const PolarityTable& table, const Value& value, const ParameterInfo& parameter) {
    const std::string name = table.spelled(std::get<std::string>(value), parameter);
    return table.find(name).value_or(Polarity::none);
}

template <class Held>
PolarityKey plainKey(const ParameterInfo& parameter, Polarity own, Held PolarityRow::*held) {
    return {parameter, [=](const PolarityTable& table) { return ValueOf<Held>::from(table[own].*held); },
            [=](PolarityTable& table, const Value& value) { table[own].*held = ValueOf<Held>::to(value); }};
}

PolarityKey cellKey(const ParameterInfo& parameter, Polarity own, Polarity other) {
    if (parameter.numeric())
        return {parameter, [=](const PolarityTable& table) { return table[own].push[other]; },
                [=](PolarityTable& table, const Value& value) {
                    table[own].push[other] = std::get<double>(value);
                }};
    return {parameter,
            [=](const PolarityTable& table) {
                const std::optional<Polarity> outcome = table[own].meets[other];
                return std::string(outcome ? table.nameOf(*outcome) : "");
            },
            [=](PolarityTable& table, const Value& value) {
                table[own].meets[other] =
                    value == Value("") ? std::nullopt : std::optional(outcomeNamed(table, value, parameter));
            }};
}

} // namespace

std::span<const ParameterInfo> polarityParameters() {
    static const auto table = std::to_array<ParameterInfo>({
        {.key = "name",
         .help = "What fills, gizmos and the other polarities call it.",
         .type = ValueType::text},
        {.key = "number",
         .help = "What stands for it in a CSV file and in the library. It is never 0.",
         .valid = {-1e9, 1e9},
         .type = ValueType::whole},
        {.key = "colour", .help = "What its particles are drawn in.", .type = ValueType::colour},
        {.key = "push",
         .unit = "x force",
         .help = "How it is pushed by each polarity: away if positive, and toward it if negative.",
         .valid = {-1e6, 1e6},
         .slider = {-1, 1},
         .scale = SliderScale::linear},
        {.key = "meets",
         .help = "What it becomes on meeting each polarity. With none, it is deleted.",
         .choices = deletingWord,
         .namesPolarity = true,
         .type = ValueType::text},
        {.key = "lifetime",
         .unit = "s",
         .help = "How long a particle lasts on average. 0 is for ever.",
         .slider = {0, 300}},
        {.key = "becomes",
         .help = "What it turns into when its lifetime is over. With none, it is deleted.",
         .choices = deletingWord,
         .namesPolarity = true,
         .type = ValueType::text},
    });
    return table;
}

PolarityKey PolarityKey::find(const PolarityTable& table, Polarity own, std::string_view key) {
    const std::size_t dot = key.find('.');
    std::vector<std::string_view> keys;
    for (const ParameterInfo& each : polarityParameters())
        keys.push_back(each.key);
    const auto index = static_cast<std::size_t>(
        std::find(keys.begin(), keys.end(), lowerCase(key.substr(0, dot))) - keys.begin());
    const bool ofCells = index == pushKey || index == meetsKey;
    if (index == keys.size() || (!ofCells && dot != std::string_view::npos))
        failUnknownKey("a polarity", key, keys);
    const ParameterInfo& parameter = polarityParameters()[index];
    if (ofCells && (dot == std::string_view::npos || dot + 1 == key.size()))
        throw InputError(fmt::format(
            "{0} is a table by polarity, such as {0} = {{ {1} = {2} }}, and {0}.{1} is one of its cells",
            parameter.key, table[own].name, index == pushKey ? "-0.5" : R"("none")"));
    if (ofCells)
        return cellKey(parameter, own,
                       table.named(key.substr(dot + 1), fmt::format("a polarity in {}", parameter.key)));

    switch (index) {
    case nameKey:
        return {parameter, [=](const PolarityTable& in) { return in[own].name; },
                [=](PolarityTable& in, const Value& value) { in.rename(own, std::get<std::string>(value)); }};
    case numberKey:
        return {parameter, plainKey(parameter, own, &PolarityRow::number).read,
                [=](PolarityTable& in, const Value& value) {
                    if (value == Value(0.0))
                        throw InputError("number cannot be 0, which stands for all polarities");
                    in[own].number = ValueOf<std::int32_t>::to(value);
                }};
    case colourKey:
        return plainKey(parameter, own, &PolarityRow::colour);
    case lifetimeKey:
        return plainKey(parameter, own, &PolarityRow::lifetime);
    default:
        return {parameter, [=](const PolarityTable& in) { return std::string(in.nameOf(in[own].becomes)); },
                [=](PolarityTable& in, const Value& value) {
                    in[own].becomes = outcomeNamed(in, value, parameter);
                }};
    }
}

} // namespace manafield
