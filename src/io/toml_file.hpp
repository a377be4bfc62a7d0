// A TOML file as keys and values that remember where they came from, so that every mistake can be pointed at.
#pragma once

#include "core/value.hpp"

#include <map>
#include <span>
#include <string>
#include <vector>

namespace manafield {

struct Entry {
    /// In lower case. That of a table within the section is such as "fade_in.duration". The characters of a
    /// map's legend keep their case.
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
    /// What follows the table's name in the path.
    std::string name() const { return path.substr(path.find('.') + 1); }
};

/// A table that a kind of file may have: [rules], [[gizmo]] or [defaults.eater].
struct Table {
    enum class Form : std::uint8_t { single, list, named };

    std::string_view name;
    Form form = Form::single;
    /// Of a list.
    std::size_t most = SIZE_MAX;
};

class TomlFile {
public:
    /// `origin` names the text in messages. The tables must outlive the document.
    TomlFile(std::string_view text, const std::string& origin, std::span<const Table> tables);

    /// The keys outside any table.
    const Section& top() const { return top_; }
    const Section& single(std::string_view table) const { return all(table).front(); }
    const std::vector<Section>& all(std::string_view table) const { return sections_.at(table); }
    std::vector<std::string_view> tableNames() const;

    /// Applies one --set KEY=VALUE.
    void set(std::string_view assignment);

private:
    const Table* findTable(std::string_view name) const;
    Section& sectionAt(const std::string& path, const std::string& where);

    std::span<const Table> tables_;
    Section top_;
    std::map<std::string_view, std::vector<Section>> sections_;
};

/// A KEY=VALUE of --set, with its whole key.
Entry settingOf(std::string_view assignment);

/// Throws an InputError.
[[noreturn]] void failAt(std::string_view where, std::string_view message);

/// Throws an InputError that says what to do about UTF-16.
void requireNarrowText(std::string_view text, std::string_view origin);

/// As a TOML string.
std::string tomlText(std::string_view text);

} // namespace manafield
