#include "io/scene_reader.hpp"

#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/document.hpp"

#include <fmt/format.h>

#include <set>

namespace manafield {

namespace {

using Keys = std::initializer_list<std::string_view>;

std::string pathOf(const Section& section, const Entry& entry) {
    return section.path.empty() ? entry.key : section.path + '.' + entry.key;
}

/// Puts the place in front of any mistake that `read` finds.
template <class Read>
decltype(auto) locating(const std::string& where, const std::string& prefix, Read read) {
    try {
        return read();
    } catch (const InputError& error) {
        failAt(where, prefix + error.what());
    }
}

double numberOf(const Section& section, const Entry& entry, const ParameterInfo& parameter) {
    return locating(entry.where, section.path.empty() ? "" : section.path + '.', [&] {
        if (const auto* text = std::get_if<std::string>(&entry.value))
            return parameter.parse(*text);
        if (const auto* toggle = std::get_if<bool>(&entry.value))
            return parameter.parse(*toggle ? "true" : "false");
        const auto* number = std::get_if<double>(&entry.value);
        if (!number || parameter.type == ValueType::choice)
            throw InputError(fmt::format("{} must be {}", parameter.key, parameter.describeAllowed()));
        parameter.require(*number);
        return *number;
    });
}

const std::string& textOf(const Section& section, const Entry& entry) {
    const auto* text = std::get_if<std::string>(&entry.value);
    if (!text)
        failAt(entry.where, fmt::format("{} must be text in quotes", pathOf(section, entry)));
    return *text;
}

const Entry& required(const Section& section, std::string_view key) {
    const Entry* entry = section.find(key);
    if (!entry)
        failAt(section.where, fmt::format("{} needs '{}'", section.path, key));
    return *entry;
}

[[noreturn]] void failUnknown(const Section& section, const Entry& entry,
                              std::span<const std::string_view> valid) {
    const bool misplaced = section.path != "rules" && findParameter(ruleParameters(), entry.key);
    failAt(entry.where,
           fmt::format("unknown key '{}'; {}{}", pathOf(section, entry), suggestName(entry.key, valid),
                       misplaced ? fmt::format(". For the rule, write rules.{}", entry.key) : ""));
}

/// `others` are keys that the caller reads.
template <class Owner>
void readInto(Owner& owner, Parameters<Owner> table, const Section& section, Keys others = {}) {
    for (const Entry& entry : section.entries) {
        if (const Parameter<Owner>* parameter = findParameter(table, entry.key)) {
            parameter->set(owner, numberOf(section, entry, *parameter));
        } else if (std::find(others.begin(), others.end(), entry.key) == others.end()) {
            std::vector<std::string_view> valid(others);
            for (const Parameter<Owner>& known : table)
                valid.push_back(known.key);
            failUnknown(section, entry, valid);
        }
    }
}

/// The key that decides which other keys a section has. If it is missing, it is most likely misspelt.
const Entry& deciding(const Section& section, std::string_view key) {
    if (!section.find(key))
        for (const Entry& entry : section.entries)
            if (editDistance(entry.key, key) <= 2)
                failUnknown(section, entry, {&key, 1});
    return required(section, key);
}

void readTop(Scene& scene, const Section& top) {
    if (const Entry* format = top.find("format"))
        if (const double version =
                numberOf(top, *format, {.key = "format", .valid = {1, 1e9}, .type = ValueType::whole});
            version > sceneFormat)
            failAt(format->where, fmt::format("format {} is from a newer manafield; this one reads format {}",
                                              version, sceneFormat));
    if (const Entry* description = top.find("description"))
        scene.description = textOf(top, *description);
    for (const Entry& entry : top.entries)
        if (std::find(sectionNames.begin(), sectionNames.end(), entry.key) != sectionNames.end())
            failAt(entry.where, fmt::format("'{}' is a table; name a key in it", entry.key));
    const std::array<Parameter<Scene>, 1> seed{member<&Scene::seed>({.key = "seed", .valid = {0, 0x1p53 - 1}})};
    readInto<Scene>(scene, seed, top, {"format", "description", "world", "rules", "defaults", "fill", "gizmo"});
}

Fill readFill(const Section& section) {
    Fill fill;
    fill.shape =
        static_cast<Shape>(numberOf(section, deciding(section, "shape"), fillParameters(fill.shape).front()));
    if (fill.shape != Shape::points) {
        readInto<Fill>(fill, fillParameters(fill.shape), section);
        required(section, "count");
        return fill;
    }
    readInto<Fill>(fill, fillParameters(fill.shape), section, {"points"});
    const Entry& entry = required(section, "points");
    const auto* points = std::get_if<std::vector<Point>>(&entry.value);
    if (!points)
        failAt(entry.where, fmt::format("{} must be a list of [x, y] pairs, such as [[100, 100], [130.5, 100]]",
                                        pathOf(section, entry)));
    locating(entry.where, pathOf(section, entry) + ": ", [&] {
        for (const Point point : *points)
            for (const double coordinate : {point.x, point.y})
                ParameterInfo{.key = "a coordinate", .valid = anyCoordinate}.require(coordinate);
    });
    return Fill::ofPoints(*points, fill.polarity);
}

const GizmoKind& kindAt(const std::string& where, std::string_view name) {
    return locating(where, "", [&]() -> const GizmoKind& { return gizmoKind(name); });
}

AnyGizmo readGizmo(const Scene& scene, const Section& section) {
    const Entry& kind = deciding(section, "kind");
    AnyGizmo gizmo = scene.newGizmo(kindAt(kind.where, textOf(section, kind)), {0, 0});
    readInto<Gizmo>(*gizmo, gizmo.kind().allParameters(), section, {"kind", "name"});
    required(section, "x");
    required(section, "y");
    if (const Entry* name = section.find("name"))
        gizmo->name = textOf(section, *name);
    if (gizmo->stop < gizmo->start)
        failAt(required(section, "stop").where, fmt::format("{}.stop is before its start", section.path));
    return gizmo;
}

} // namespace

Scene readScene(std::string_view text, const std::string& origin, std::span<const std::string> settings) {
    Document document = Document::parse(text, origin);
    for (const std::string& setting : settings)
        document.set(setting);

    Scene scene;
    readTop(scene, document.top);
    readInto(scene.world, worldParameters(), document.world);
    readInto(scene.rules, ruleParameters(), document.rules);
    for (const auto& [name, section] : document.defaults) {
        AnyGizmo& gizmo = scene.defaults.emplace_back(kindAt(section.where, name));
        readInto<Gizmo>(*gizmo, gizmo.kind().parameters, section);
    }
    std::size_t particles = 0;
    for (const Section& section : document.fills)
        if ((particles += scene.fills.emplace_back(readFill(section)).size()) > mostParticles)
            failAt(section.where,
                   fmt::format("the fills add up to more than {} particles", withSeparators(mostParticles)));
    if (document.gizmos.size() > mostGizmos)
        failAt(document.gizmos[mostGizmos].where,
               fmt::format("a scene holds at most {} gizmos", withSeparators(mostGizmos)));
    std::set<std::string> names;
    for (const Section& section : document.gizmos) {
        const std::string& name = scene.gizmos.emplace_back(readGizmo(scene, section))->name;
        if (!name.empty() && !names.insert(lowerCase(name)).second)
            failAt(required(section, "name").where, fmt::format("two gizmos are named '{}'", name));
    }
    return scene;
}

} // namespace manafield
