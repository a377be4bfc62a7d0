// A scene file as keys and values that remember where they came from, so that every mistake can be pointed at.
#pragma once

#include "core/particle.hpp"

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace manafield {

/// The monostate is a value that no key takes, such as a date.
using Value = std::variant<std::monostate, double, bool, std::string, std::vector<Point>>;

struct Entry {
    /// In lower case.
    std::string key;
    Value value;
    /// Such as "scene.toml:12".
    std::string where;
};

struct Section {
    /// Such as "rules" or "gizmo.3".
    std::string path;
    std::string where;
    std::vector<Entry> entries{};

    const Entry* find(std::string_view key) const;
};

struct Document {
    Section top;
    Section world;
    Section rules;
    std::map<std::string, Section> defaults;
    std::vector<Section> fills;
    std::vector<Section> gizmos;

    /// `origin` names the text in messages.
    static Document parse(std::string_view text, const std::string& origin);
    /// Applies one --set KEY=VALUE.
    void set(std::string_view assignment);
};

/// Throws an InputError.
[[noreturn]] void failAt(std::string_view where, std::string_view message);

/// The tables of a scene file.
inline constexpr std::array<std::string_view, 5> sectionNames{"world", "rules", "defaults", "fill", "gizmo"};

} // namespace manafield
