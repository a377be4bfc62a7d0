// What a parameter can hold, and how a member of a struct becomes that.
#pragma once

#include "core/particle.hpp"
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace manafield {

struct Interval {
    double low = 0;
    double high = 0;
};

/// The first four are held as a double: a toggle as 0 or 1, and a choice as its index.
enum class ValueType : std::uint8_t {
    number,
    whole,
    toggle,
    choice,
    text,
    colour,
    pair,
    textList,
    pointList,
    table
};

template <class Number>
using TableOf = std::map<std::string, Number, std::less<>>;

/// The monostate is an optional that is not set, or something in a file that no parameter takes, such as a
/// date.
using Value = std::variant<std::monostate, double, std::string, glm::vec3, Point, std::vector<std::string>,
                           std::vector<Point>, TableOf<double>>;

/// Each type that a member may have says what ValueType it is, and how to convert it both ways.
template <class Held>
struct ValueOf {
    static constexpr ValueType type = std::is_same_v<Held, bool> ? ValueType::toggle
                                      : std::is_enum_v<Held>     ? ValueType::choice
                                      : std::is_integral_v<Held> ? ValueType::whole
                                                                 : ValueType::number;
    static Value from(Held held) { return static_cast<double>(held); }
    static Held to(const Value& value) { return static_cast<Held>(std::get<double>(value)); }
};

template <class Held, ValueType Type>
struct HeldAsItIs {
    static constexpr ValueType type = Type;
    static Value from(const Held& held) { return held; }
    static Held to(const Value& value) { return std::get<Held>(value); }
};

template <>
struct ValueOf<std::string> : HeldAsItIs<std::string, ValueType::text> {};
template <>
struct ValueOf<glm::vec3> : HeldAsItIs<glm::vec3, ValueType::colour> {};
template <>
struct ValueOf<Point> : HeldAsItIs<Point, ValueType::pair> {};
template <>
struct ValueOf<std::vector<std::string>> : HeldAsItIs<std::vector<std::string>, ValueType::textList> {};

template <>
struct ValueOf<Interval> {
    static constexpr ValueType type = ValueType::pair;
    static Value from(Interval held) { return Point(held.low, held.high); }
    static Interval to(const Value& value) { return {std::get<Point>(value).x, std::get<Point>(value).y}; }
};

template <>
struct ValueOf<std::shared_ptr<const std::vector<Point>>> {
    using List = std::vector<Point>;
    static constexpr ValueType type = ValueType::pointList;
    static Value from(const std::shared_ptr<const List>& held) { return held ? *held : List(); }
    static auto to(const Value& value) { return std::make_shared<const List>(std::get<List>(value)); }
};

template <class Number>
struct ValueOf<TableOf<Number>> {
    static constexpr ValueType type = ValueType::table;
    static Value from(const TableOf<Number>& held) { return TableOf<double>(held.begin(), held.end()); }
    static TableOf<Number> to(const Value& value) {
        const auto& cells = std::get<TableOf<double>>(value);
        return {cells.begin(), cells.end()};
    }
};

template <class Held>
struct ValueOf<std::optional<Held>> {
    static constexpr ValueType type = ValueOf<Held>::type;
    static Value from(const std::optional<Held>& held) { return held ? ValueOf<Held>::from(*held) : Value(); }
    static std::optional<Held> to(const Value& value) {
        return value == Value() ? std::nullopt : std::optional(ValueOf<Held>::to(value));
    }
};

} // namespace manafield
