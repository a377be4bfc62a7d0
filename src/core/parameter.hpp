// A parameter is declared once. Sliders, scene files, --set, messages and the docs' tables all read that.
#pragma once

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/value.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace manafield {

inline constexpr Interval anyCoordinate{-largestValue, largestValue};
inline constexpr Interval anyPositive{std::numeric_limits<double>::denorm_min(), largestValue};
inline constexpr Interval anyCount{0, mostParticles};
inline constexpr Interval anyExponent{0, 16};

enum class SliderScale : std::uint8_t { linear, logarithmic };

struct ParameterInfo {
    std::string_view key{};
    std::string_view unit{};
    std::string_view help{};
    /// Of each number in it.
    Interval valid{0, largestValue};
    Interval slider{};
    SliderScale scale = SliderScale::logarithmic;
    /// Of a choice, or what text that names a polarity may say instead.
    std::span<const std::string_view> choices{};
    /// Text that names a polarity of the scene. If it is empty, it names the first.
    bool namesPolarity = false;
    /// What stands for an optional that is not set, if a user may ask for that.
    std::string_view unsetWord{};
    /// With k times the particles, the scene stays the same if this value is multiplied by k to this power.
    double grainExponent = 0;
    /// It sets the speed of a force field, and so has to scale with the rules' strength to keep the balance.
    bool drives = false;
    /// An angle in degrees, which the user sets by dragging while placing the gizmo.
    bool aims = false;
    /// Bookkeeping that the window does not show.
    bool inner = false;
    ValueType type = ValueType::number;

    bool numeric() const { return type <= ValueType::choice; }
    /// A value of this parameter's type, from one that a file holds, or from text as a user types it. Throws an
    /// InputError unless it is allowed.
    Value accept(const Value& given) const;
    /// As a user would type it. accept() reads it back, unless a name in a list or table holds a comma.
    std::string textOf(const Value& value) const;
    /// A number, or each count of a table, times a factor and as near as is allowed.
    Value scaled(Value value, double factor) const;
    /// Such as "a whole number from 0 to 100".
    std::string describeAllowed() const;

    // These are for numeric parameters.
    bool allows(double value) const;
    /// The allowed value nearest to a finite one.
    double nearestAllowed(double value) const;
    /// With at most six digits.
    std::string describe(double value) const;
    /// From text as a user types it. Throws an InputError unless the value is allowed.
    double parse(std::string_view text) const;
    /// Throws an InputError unless the value is allowed.
    void require(double value) const;
};

template <class Owner>
struct Parameter : ParameterInfo {
    Value (*read)(const Owner&);
    /// Takes only what accept() or read() has given.
    void (*write)(Owner&, const Value&);

    /// For a numeric parameter. One that is not set is NaN.
    double get(const Owner& owner) const {
        const Value value = read(owner);
        return value == Value() ? std::numeric_limits<double>::quiet_NaN() : std::get<double>(value);
    }
};

template <class Owner>
using Parameters = std::span<const Parameter<Owner>>;

template <auto Pointer>
struct Member;

template <class Class, class Held, Held Class::*Pointer>
struct Member<Pointer> {
    ParameterInfo info;

    template <class Owner>
    operator Parameter<Owner>() const { // NOLINT(google-explicit-constructor): tables list members directly
        Parameter<Owner> parameter{
            info,
            [](const Owner& owner) { return ValueOf<Held>::from(static_cast<const Class&>(owner).*Pointer); },
            [](Owner& owner, const Value& value) {
                static_cast<Class&>(owner).*Pointer = ValueOf<Held>::to(value);
            }};
        if (ValueOf<Held>::type != ValueType::number)
            parameter.type = ValueOf<Held>::type;
        return parameter;
    }
};

/// Joins a description to a data member, whose initialiser is the default, and whose type is one that value.hpp
/// lists. It converts to a Parameter of the member's class or of a base of that class.
template <auto Pointer>
Member<Pointer> member(const ParameterInfo& info) {
    return {info};
}

/// Whether the parameter is the one for this member.
template <auto Pointer, class Owner>
bool isFor(const Parameter<Owner>& parameter) {
    const Parameter<Owner> wanted = member<Pointer>({});
    return parameter.read == wanted.read;
}

template <class Owner>
const Parameter<Owner>* findParameter(Parameters<Owner> table, std::string_view key) {
    const auto found =
        std::find_if(table.begin(), table.end(), [&](const auto& row) { return row.key == key; });
    return found == table.end() ? nullptr : &*found;
}

/// Throws an InputError that says what `owner` does have.
[[noreturn]] void failUnknownKey(std::string_view owner, std::string_view key,
                                 std::span<const std::string_view> valid);

/// From the first table that has the key, in any letter case.
template <class Owner>
const Parameter<Owner>& parameterOf(std::string_view owner, std::initializer_list<Parameters<Owner>> tables,
                                    std::string_view key) {
    const std::string lower = lowerCase(key);
    for (const Parameters<Owner> table : tables)
        if (const Parameter<Owner>* found = findParameter(table, lower))
            return *found;
    std::vector<std::string_view> valid;
    for (const Parameters<Owner> table : tables)
        for (const Parameter<Owner>& parameter : table)
            valid.push_back(parameter.key);
    failUnknownKey(owner, key, valid);
}

/// Throws an InputError unless both are allowed.
void requireCoordinates(double x, double y);

template <class Owner>
void requireValid(Parameters<Owner> table, const Owner& owner) {
    for (const auto& parameter : table)
        parameter.accept(parameter.read(owner));
}

/// Adjusts the values to a scene with `factor` times the particles.
template <class Owner>
void scaleGrain(Parameters<Owner> table, Owner& owner, double factor) {
    for (const auto& parameter : table)
        if (parameter.grainExponent != 0)
            parameter.write(owner,
                            parameter.scaled(parameter.read(owner), std::pow(factor, parameter.grainExponent)));
}

} // namespace manafield
