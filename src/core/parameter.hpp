// A parameter is declared once. Sliders, scene files, --set, messages and the docs' tables all read that.
#pragma once

#include "core/limits.hpp"
#include "core/text.hpp"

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

struct Interval {
    double low = 0;
    double high = 0;
};

inline constexpr Interval anyCoordinate{-largestValue, largestValue};
inline constexpr Interval anyPositive{std::numeric_limits<double>::denorm_min(), largestValue};
inline constexpr Interval anyCount{0, mostParticles};
inline constexpr Interval anyExponent{0, 16};

enum class ValueType : std::uint8_t { number, whole, toggle, choice };
enum class SliderScale : std::uint8_t { linear, logarithmic };

struct ParameterInfo {
    std::string_view key{};
    std::string_view unit{};
    std::string_view help{};
    Interval valid{0, largestValue};
    Interval slider{};
    SliderScale scale = SliderScale::logarithmic;
    std::span<const std::string_view> choices{};
    /// With k times the particles, the scene stays the same if this value is multiplied by k^grain.
    double grain = 0;
    /// It sets the speed of a field, and so has to scale with the rules' strength to keep the balance.
    bool drives = false;
    /// Bookkeeping that the window does not show.
    bool inner = false;
    ValueType type = ValueType::number;

    bool allows(double value) const;
    /// The allowed value nearest to a finite one.
    double nearestAllowed(double value) const;
    /// Such as "a whole number from 0 to 100".
    std::string describeAllowed() const;
    std::string describe(double value) const;
    /// From text as a user types it. Throws an InputError unless the value is allowed.
    double parse(std::string_view text) const;
    /// Throws an InputError unless the value is allowed.
    void require(double value) const;
};

/// Every value travels as a double: a toggle as 0 or 1, a choice as its index, an unset optional as NaN.
template <class Owner>
struct Parameter : ParameterInfo {
    double (*get)(const Owner&);
    void (*set)(Owner&, double);
};

template <class Owner>
using Parameters = std::span<const Parameter<Owner>>;

/// Joins a description to a data member, whose initialiser is the default. It converts to a Parameter of the
/// member's class or of a base of that class.
template <auto Pointer>
class Member;

template <class Class, class Value, Value Class::*Pointer>
class Member<Pointer> {
public:
    explicit Member(const ParameterInfo& info) : info_(info) {
        if constexpr (std::is_same_v<Value, bool>)
            info_.type = ValueType::toggle;
        else if constexpr (std::is_enum_v<Value>)
            info_.type = ValueType::choice;
        else if constexpr (std::is_integral_v<Value>)
            info_.type = ValueType::whole;
    }

    template <class Owner>
    operator Parameter<Owner>() const { // NOLINT(google-explicit-constructor): tables list members directly
        return {info_, [](const Owner& owner) { return toNumber(static_cast<const Class&>(owner).*Pointer); },
                [](Owner& owner, double value) { static_cast<Class&>(owner).*Pointer = Value(value); }};
    }

private:
    static double toNumber(const Value& value) {
        if constexpr (std::is_same_v<Value, std::optional<double>>)
            return value.value_or(std::numeric_limits<double>::quiet_NaN());
        else
            return static_cast<double>(value);
    }

    ParameterInfo info_;
};

template <auto Pointer>
Member<Pointer> member(const ParameterInfo& info) {
    return Member<Pointer>(info);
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
        parameter.require(parameter.get(owner));
}

/// Adjusts the values to a scene with `factor` times the particles.
template <class Owner>
void scaleGrain(Parameters<Owner> table, Owner& owner, double factor) {
    for (const auto& parameter : table)
        if (parameter.grain != 0)
            parameter.set(owner,
                          parameter.nearestAllowed(parameter.get(owner) * std::pow(factor, parameter.grain)));
}

} // namespace manafield
