#pragma once

#include "core/polarities.hpp"
#include <functional>

namespace manafield {

/// One value of a polarity, by its key in a scene file: name, colour, push.OTHER, meets.OTHER and so on.
struct PolarityKey {
    ParameterInfo parameter;
    std::function<Value(const PolarityTable&)> read;
    /// It takes what the parameter has accepted, and throws an InputError if that does not suit the table.
    std::function<void(PolarityTable&, const Value&)> write;

    /// It serves any table of the same size. Throws an InputError that suggests a key.
    static PolarityKey find(const PolarityTable& table, Polarity own, std::string_view key);
};

/// The keys of a [[polarity]]. `push` and `meets` describe one of their cells.
std::span<const ParameterInfo> polarityParameters();

} // namespace manafield
