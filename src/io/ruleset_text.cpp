#include "io/ruleset_text.hpp"
#include "core/polarity_keys.hpp"

#include "io/sections.hpp"
#include <fmt/format.h>

namespace manafield {

namespace {

void readRow(PolarityTable& table, Polarity own, const Section& section) {
    for (const Entry& entry : section.entries) {
        if (entry.value == Value(TableOf<double>()) && (entry.key == "push" || entry.key == "meets"))
            continue;
        locating(entry.where, pathOf(section, entry) + ": ", [&] {
            const PolarityKey key = PolarityKey::find(table, own, entry.key);
            key.write(table, key.parameter.accept(entry.value));
        });
    }
}

PolarityTable readPolarities(const std::vector<Section>& sections) {
    // All the names come first, because a row may speak of later ones.
    PolarityTable table{std::span<const std::string>()};
    for (const Section& section : sections) {
        const Entry& name = deciding(section, "name");
        const std::string& text = textOf(section, name);
        locating(name.where, pathOf(section, name) + ": ", [&] { table.add(text); });
    }
    for (const Polarity own : table.all())
        readRow(table, own, sections[indexOf(own)]);
    return table;
}

std::string rowLines(const PolarityTable& table, Polarity own, bool complete) {
    const PolarityRow& row = table[own];
    std::vector<std::string> pushes;
    std::vector<std::string> meetings;
    for (const Polarity other : table.all()) {
        pushes.push_back(fmt::format("{} = {}", keyText(table[other].name), row.push[other] + 0.0));
        if (const std::optional<Polarity> outcome = row.meets[other])
            meetings.push_back(
                fmt::format("{} = {}", keyText(table[other].name), tomlText(table.nameOf(*outcome))));
    }
    const auto line = [&](std::string_view name, bool needed) {
        const PolarityKey key = PolarityKey::find(table, own, name);
        return needed || complete ? lineOf(key.parameter, key.read(table)) : "";
    };
    return line("name", true) + line("number", std::cmp_not_equal(row.number, indexOf(own) + 1)) +
           line("colour", true) + fmt::format("push = {{ {} }}\n", fmt::join(pushes, ", ")) +
           (meetings.empty() ? "" : fmt::format("meets = {{ {} }}\n", fmt::join(meetings, ", "))) +
           line("lifetime", row.lifetime > 0) + line("becomes", row.becomes != Polarity::none);
}

} // namespace

Rules readRules(const TomlFile& document, Rules rules) {
    if (const std::vector<Section>& rows = document.all("polarity"); !rows.empty())
        rules.polarities = readPolarities(rows);
    readInto(rules, ruleParameters(), document.single("rules"));
    return rules;
}

void requireSound(const Rules& rules, const TomlFile& document) {
    const std::vector<Section>& rows = document.all("polarity");
    for (const Polarity own : firstPolarities(rows.size()))
        if (const Entry* number = rows[indexOf(own)].find("number"))
            locating(number->where, pathOf(rows[indexOf(own)], *number) + ": ",
                     [&] { rules.polarities.requireDistinctNumber(own); });
    const Entry* core = document.single("rules").find("core");
    const bool coresFault = core && rules.core >= rules.range;
    locating(coresFault ? core->where : document.top().where, coresFault ? "rules." : "",
             [&] { requireSound(rules); });
}

std::string rulesetText(const Rules& rules, bool complete) {
    const Rules standard;
    std::string text = headed("[rules]", linesOf(ruleParameters(), rules, complete ? nullptr : &standard));
    if (complete || rules.polarities != standard.polarities)
        for (const Polarity own : rules.polarities.all())
            text += headed("[[polarity]]", rowLines(rules.polarities, own, complete));
    return text;
}

} // namespace manafield
