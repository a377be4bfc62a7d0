#include "io/toml_file.hpp"

#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/toml_scan.hpp"
#include "sim/scene_keys.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <set>
#include <sstream>

namespace manafield {

namespace {

std::optional<double> numberOf(const toml::node& node) {
    if (const auto* whole = node.as_integer())
        return static_cast<double>(whole->get());
    return node.value_exact<double>();
}

std::optional<Point> pointOf(const toml::node& node) {
    const toml::array* pair = node.as_array();
    const auto x = pair && pair->size() == 2 ? numberOf((*pair)[0]) : std::nullopt;
    const auto y = x ? numberOf((*pair)[1]) : std::nullopt;
    return y ? std::optional(Point(*x, *y)) : std::nullopt;
}

Value valueOf(const toml::node& node) {
    if (const auto number = numberOf(node))
        return *number;
    if (const auto* toggle = node.as_boolean())
        return toggle->get() ? "true" : "false";
    if (const auto* text = node.as_string())
        return text->get();
    if (const auto* table = node.as_table()) {
        TableOf<double> cells;
        for (const auto& [name, cell] : *table)
            cells[lowerCase(name.str())] = numberOf(cell).value_or(std::nan(""));
        return cells;
    }
    if (!node.is_array())
        return {};
    if (const std::optional<Point> pair = pointOf(node))
        return *pair;
    if (node.is_homogeneous(toml::node_type::string)) {
        std::vector<std::string> texts;
        for (const toml::node& item : *node.as_array())
            texts.push_back(item.as_string()->get());
        return texts;
    }
    std::vector<Point> points;
    for (const toml::node& item : *node.as_array()) {
        const std::optional<Point> point = pointOf(item);
        if (!point)
            return {};
        points.push_back(*point);
    }
    return points;
}

class Parser {
public:
    explicit Parser(const std::string& origin) : origin_(origin) {}

    std::vector<Section> read(const Table& table, const toml::node& node) const {
        const std::string name(table.name);
        std::vector<Section> list;
        if (table.form == Table::Form::single) {
            list.push_back(section(name, node));
        } else if (table.form == Table::Form::named) {
            forEntries(tableOf(name, node), [&](const std::string& key, const toml::node& values) {
                list.push_back(section(name + '.' + key, values));
            });
        } else if (!node.is_array()) {
            list.push_back(section(name + ".0", node));
        } else {
            for (const toml::node& item : *node.as_array()) {
                list.push_back(section(fmt::format("{}.{}", name, list.size()), item));
                // The scan before parsing does not know a name that is spelled with escapes.
                requireFewEnough(table, list.size(), list.back().where);
            }
        }
        return list;
    }

    std::string where(const toml::source_region& source) const {
        return fmt::format("{}:{}", origin_, source.begin.line);
    }

    template <class Visit>
    void forEntries(const toml::table& table, Visit visit, bool keepCase = false) const {
        std::set<std::string> seen;
        for (const auto& [name, node] : table) {
            const std::string key = keepCase ? std::string(name.str()) : lowerCase(name.str());
            if (!seen.insert(key).second)
                failAt(where(node.source()), fmt::format("'{}' is given twice, in different letter case", key));
            visit(key, node);
        }
    }

private:
    const toml::table& tableOf(const std::string& path, const toml::node& node) const {
        if (!node.is_table())
            failAt(where(node.source()),
                   fmt::format("'{0}' must be a table, such as [{0}] with keys below it", path));
        return *node.as_table();
    }

    Section section(const std::string& path, const toml::node& node) const {
        Section section{path, where(node.source())};
        forEntries(tableOf(path, node), [&](const std::string& key, const toml::node& value) {
            if (!value.is_table() || value.as_table()->empty())
                return section.entries.push_back({key, valueOf(value), where(value.source())});
            forEntries(
                *value.as_table(),
                [&](const std::string& inner, const toml::node& held) {
                    section.entries.push_back({key + '.' + inner, valueOf(held), where(held.source())});
                },
                key == "legend");
        });
        return section;
    }

    const std::string& origin_;
};

/// By its name, or else by its index.
Section& pick(std::vector<Section>& list, std::string_view noun, const std::string& wanted,
              const std::string& where) {
    std::vector<std::string> labels;
    for (Section& section : list)
        if (const Entry* name = section.find("name"); name && std::holds_alternative<std::string>(name->value))
            if (lowerCase(labels.emplace_back(std::get<std::string>(name->value))) == wanted)
                return section;
    for (std::size_t index = 0; index < list.size(); ++index)
        if (labels.emplace_back(std::to_string(index)) == wanted)
            return list[index];
    const std::vector<std::string_view> valid(labels.begin(), labels.end());
    failAt(where, fmt::format("the scene has no {} '{}'; {}", noun, wanted, suggestName(wanted, valid)));
}

toml::table parse(std::string_view text, const std::string& origin, std::span<const Table> tables = {}) {
    requireNarrowText(text, origin);
    requireWithinLimits(text, origin, tables);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        // The line itself shows the key, which the library's message does not name.
        for (toml::source_index line = 1; line < error.source().begin.line; ++line)
            text.remove_prefix(text.find('\n') + 1);
        const std::string_view line = text.substr(0, std::min<std::size_t>(text.find_first_of("\r\n"), 100));
        failAt(Parser(origin).where(error.source()),
               fmt::format("this is not valid TOML. {}\n    {}\nA line looks like kind = \"emitter\", range = "
                           "12.5 or inertia = true: text in straight quotes, a point for decimals.",
                           error.description(), line));
    }
}

} // namespace

void failAt(std::string_view where, std::string_view message) {
    throw InputError(fmt::format("{}: {}", where, message));
}

void requireNarrowText(std::string_view text, std::string_view origin) {
    if (text.find('\0') != std::string_view::npos)
        failAt(origin,
               "this is not UTF-8 text. If an editor saved it as UTF-16 or Unicode, save it again as UTF-8");
}

const Entry* Section::find(std::string_view key) const {
    const auto found =
        std::find_if(entries.begin(), entries.end(), [&](const Entry& entry) { return entry.key == key; });
    return found == entries.end() ? nullptr : &*found;
}

std::string tomlText(std::string_view text) {
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
    return stream.str();
}

TomlFile::TomlFile(std::string_view text, const std::string& origin, std::span<const Table> tables)
    : tables_(tables), top_{"", origin} {
    for (const Table& table : tables)
        sections_[table.name].resize(table.form == Table::Form::single ? 1 : 0,
                                     {std::string(table.name), origin});
    const Parser parser(origin);
    parser.forEntries(parse(text, origin, tables), [&](const std::string& key, const toml::node& node) {
        if (const Table* table = findTable(key))
            sections_[table->name] = parser.read(*table, node);
        else
            top_.entries.push_back({key, valueOf(node), parser.where(node.source())});
    });
}

std::vector<std::string_view> TomlFile::tableNames() const {
    std::vector<std::string_view> names;
    for (const Table& table : tables_)
        names.push_back(table.name);
    return names;
}

const Table* TomlFile::findTable(std::string_view name) const {
    const auto found =
        std::find_if(tables_.begin(), tables_.end(), [&](const Table& table) { return table.name == name; });
    return found == tables_.end() ? nullptr : &*found;
}

Section& TomlFile::sectionAt(const std::string& path, const std::string& where) {
    const std::size_t dot = path.find('.');
    const std::string head = path.substr(0, dot);
    const Table* table = findTable(head);
    if (!table)
        failAt(where, fmt::format("unknown table '{}'; {}", head, suggestName(head, tableNames())));
    if ((table->form == Table::Form::single) != (dot == std::string::npos))
        failAt(where, keyExamples);
    std::vector<Section>& list = sections_[table->name];
    if (table->form == Table::Form::list)
        return pick(list, head, path.substr(dot + 1), where);
    const auto found =
        std::find_if(list.begin(), list.end(), [&](const Section& each) { return each.path == path; });
    return found != list.end() ? *found : list.emplace_back(Section{path, where});
}

Entry settingOf(std::string_view assignment) {
    const std::string where = fmt::format("--set {}", assignment);
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        failAt(where, "write KEY=VALUE, such as rules.range=12");
    if (!isUtf8(assignment))
        failAt(where, "this is not UTF-8 text");
    const std::string text(trimmed(assignment.substr(equals + 1)));
    const bool isToml = text.starts_with('[') || text.starts_with('"');
    return {lowerCase(trimmed(assignment.substr(0, equals))),
            isToml ? valueOf(*parse("value = " + text, where).get("value")) : text, where};
}

void TomlFile::set(std::string_view assignment) {
    Entry entry = settingOf(assignment);
    if (findTable(entry.key))
        failAt(entry.where, fmt::format("'{}' is a table; name a key in it", entry.key));
    const std::size_t dot = entry.key.rfind('.');
    Section& section = dot == std::string::npos ? top_ : sectionAt(entry.key.substr(0, dot), entry.where);
    entry.key.erase(0, dot + 1);
    std::erase_if(section.entries, [&](const Entry& old) { return old.key == entry.key; });
    section.entries.push_back(std::move(entry));
}

} // namespace manafield
