// Between the sections of a TOML file and parameter tables, both ways.
#pragma once

#include "core/errors.hpp"
#include "core/parameter.hpp"
#include "io/toml_file.hpp"

namespace manafield {

/// Such as "rules.range".
std::string pathOf(const Section& section, const Entry& entry);

/// Puts the place in front of any mistake that `read` finds.
template <class Read>
decltype(auto) locating(const std::string& where, const std::string& prefix, Read read) {
    try {
        return read();
    } catch (const InputError& error) {
        failAt(where, prefix + error.what());
    }
}

/// `earlier` is the table to which an entry such as "push.fire" adds one cell.
Value valueFor(const Section& section, const Entry& entry, const ParameterInfo& parameter,
               const Value& earlier = {});
double numberOf(const Section& section, const Entry& entry, const ParameterInfo& parameter);
const std::string& textOf(const Section& section, const Entry& entry);
const Entry& required(const Section& section, std::string_view key);
/// The key that decides which other keys a section has. If it is missing, it is most likely misspelt.
const Entry& deciding(const Section& section, std::string_view key);
[[noreturn]] void failUnknown(const Section& section, const Entry& entry,
                              std::span<const std::string_view> valid);

/// `others` are keys that the caller reads.
template <class Owner>
void readInto(Owner& owner, Parameters<Owner> table, const Section& section,
              std::vector<std::string_view> others = {}) {
    for (const Entry& entry : section.entries) {
        if (const Parameter<Owner>* parameter =
                findParameter(table, entry.key.substr(0, entry.key.find('.')))) {
            parameter->write(owner, valueFor(section, entry, *parameter, parameter->read(owner)));
        } else if (std::find(others.begin(), others.end(), entry.key) == others.end()) {
            for (const Parameter<Owner>& known : table)
                others.push_back(known.key);
            failUnknown(section, entry, others);
        }
    }
}

/// Such as "range = 24\n", with the digits that read back as the same bits.
std::string lineOf(const ParameterInfo& parameter, const Value& value);

/// A line for each value that is set, and differs from the standard's if there is one.
template <class Owner>
std::string linesOf(Parameters<Owner> table, const Owner& owner, const Owner* standard = nullptr) {
    std::string lines;
    for (const Parameter<Owner>& parameter : table)
        if (const Value value = parameter.read(owner);
            value != Value() && (!standard || value != parameter.read(*standard)))
            lines += lineOf(parameter, value);
    return lines;
}

/// In quotes unless TOML allows it bare.
std::string keyText(const std::string& name);

/// The lines under a heading such as "[rules]", or nothing if there are none.
std::string headed(std::string_view heading, const std::string& lines);

} // namespace manafield
