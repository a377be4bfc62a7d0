#include "io/scene_reader.hpp"

#include "io/map_reader.hpp"
#include "io/ruleset_text.hpp"
#include "io/sections.hpp"
#include "sim/scene_keys.hpp"

#include <fmt/format.h>

#include <set>

namespace manafield {

namespace {

void readTop(Scene& scene, const TomlFile& document) {
    const Section& top = document.top();
    if (const Entry* format = top.find("format"))
        if (const double version =
                numberOf(top, *format, {.key = "format", .valid = {1, 1e9}, .type = ValueType::whole});
            version > sceneFormat)
            failAt(format->where, fmt::format("format {} is from a newer manafield; this one reads format {}",
                                              version, sceneFormat));
    std::vector<std::string_view> others = document.tableNames();
    others.insert(others.begin(), "format");
    readInto(scene, sceneParameters(), top, others);
}

template <class Owner>
void spellPolaritiesAt(const Section& section, Parameters<Owner> parameters, Owner& owner, const Scene& scene) {
    for (const Parameter<Owner>& parameter : parameters)
        if (const Entry* entry = parameter.namesPolarity ? section.find(parameter.key) : nullptr)
            locating(entry->where, section.path + '.', [&] {
                spellPolarities<Owner>({&parameter, 1}, owner, scene.rules.polarities);
            });
}

Fill readFill(const Scene& scene, const Section& section, const FillSource& source) {
    Fill fill;
    fill.shape =
        static_cast<Shape>(numberOf(section, deciding(section, "shape"), fillParameters(fill.shape).front()));
    const bool fromFile = fill.shape == Shape::image || fill.shape == Shape::table;
    readInto<Fill>(fill, fillParameters(fill.shape), section,
                   std::vector<std::string_view>(fromFile ? 1 : 0, "path"));
    spellPolaritiesAt<Fill>(section, fillParameters(fill.shape), fill, scene);
    if (fromFile) {
        if (fill.shape == Shape::image)
            required(section, "count");
        const Entry& entry = required(section, "path");
        const std::string& path = textOf(section, entry);
        locating(entry.where, "", [&] {
            if (fill.shape == Shape::image)
                fill.picture = source.picture(path);
            else
                fill.table = source.table(path, scene.rules.polarities);
            requireDensity(fill);
        });
        return fill;
    }
    if (fill.shape != Shape::terrain)
        required(section, fill.shape == Shape::points ? "points" : "count");
    return fill;
}

const GizmoKind& kindAt(const std::string& where, std::string_view name) {
    return locating(where, "", [&]() -> const GizmoKind& { return gizmoKind(name); });
}

AnyGizmo readGizmo(const Scene& scene, const Section& section) {
    const Entry& kind = deciding(section, "kind");
    AnyGizmo gizmo = scene.newGizmo(kindAt(kind.where, textOf(section, kind)), {0, 0});
    readInto<Gizmo>(*gizmo, gizmo.kind().allParameters(), section, {"kind"});
    spellPolaritiesAt<Gizmo>(section, gizmo.kind().parameters, *gizmo, scene);
    required(section, "x");
    required(section, "y");
    if (gizmo->stop < gizmo->start)
        failAt(required(section, "stop").where, fmt::format("{}.stop is before its start", section.path));
    return gizmo;
}

} // namespace

std::span<const Table> sceneTables() {
    static constexpr std::array<Table, 11> tables{{{"world"},
                                                   {"rules"},
                                                   {"polarity", Table::Form::list},
                                                   {"view"},
                                                   {"defaults", Table::Form::named},
                                                   {"fill", Table::Form::list},
                                                   {"terrain", Table::Form::named},
                                                   {"map"},
                                                   {"region", Table::Form::list},
                                                   {"wall", Table::Form::list},
                                                   {"gizmo", Table::Form::list, mostGizmos}}};
    return tables;
}

void applySetting(Scene& scene, const Entry& setting) {
    locating(setting.where, "", [&] {
        const SceneKey key = SceneKey::find(scene, setting.key);
        const Value value = key.parameter.accept(setting.value);
        const bool named = key.parameter.namesPolarity && key.parameter.key != "meets"; // which may be empty
        key.write(scene,
                  named ? scene.rules.polarities.spelled(std::get<std::string>(value), key.parameter) : value);
    });
}

Rules readRuleset(std::string_view text, const std::string& origin, const Rules& present) {
    const TomlFile document(text, origin, sceneTables());
    const bool wholeScene = !document.all("fill").empty() || !document.all("gizmo").empty();
    if (!wholeScene && document.single("rules").entries.empty() && document.all("polarity").empty())
        failAt(origin, "there is no ruleset here. One has a [rules] table, [[polarity]] tables, or both");
    Scene unused;
    readTop(unused, document);
    Rules rules = readRules(document, wholeScene ? Rules() : present);
    requireSound(rules, document);
    return rules;
}

Scene readScene(std::string_view text, const std::string& origin, std::span<const std::string> settings,
                const std::optional<FillSource>& source) {
    TomlFile document(text, origin, sceneTables());
    // Those of polarities and terrain wait until the names in their keys are known.
    std::vector<Entry> waiting;
    for (const std::string& setting : settings)
        if (Entry entry = settingOf(setting);
            entry.key.starts_with("polarity.") || entry.key.starts_with("terrain."))
            waiting.push_back(std::move(entry));
        else
            document.set(setting);

    Scene scene{.origin = std::make_shared<const Origin>(Origin{origin, {settings.begin(), settings.end()}})};
    readTop(scene, document);
    readInto(scene.world, worldParameters(), document.single("world"));
    scene.rules = readRules(document);
    scene.terrain = readTerrainKinds(document, scene.rules.polarities);
    // A renaming also waits for the fills and gizmos, which the text gives the old name.
    const auto renaming = std::find_if(waiting.begin(), waiting.end(), [](const Entry& entry) {
        return lowerCase(entry.key).ends_with(".name");
    });
    const auto apply = [&](const Entry& entry) { applySetting(scene, entry); };
    std::for_each(waiting.begin(), renaming, apply);
    requireSound(scene.rules, document);
    readInto(scene.overlays, overlayParameters(), document.single("view"));
    for (const Section& section : document.all("defaults")) {
        AnyGizmo& gizmo = scene.patternOf(kindAt(section.where, section.name()));
        readInto<Gizmo>(*gizmo, gizmo.kind().parameters, section);
        spellPolaritiesAt<Gizmo>(section, gizmo.kind().parameters, *gizmo, scene);
    }

    const FillSource files = source.value_or(filesIn(std::filesystem::path(origin).parent_path()));
    readTiles(scene, document, files);
    std::size_t particles = 0;
    for (const Section& section : document.all("fill"))
        if ((particles += scene.sizeOf(scene.fills.emplace_back(readFill(scene, section, files)))) >
            mostParticles)
            failAt(section.where,
                   fmt::format("the fills add up to more than {} particles", withSeparators(mostParticles)));
    std::set<std::string> names;
    for (const Section& section : document.all("gizmo")) {
        const std::string& name = scene.gizmos.emplace_back(readGizmo(scene, section))->name;
        if (!name.empty() && !names.insert(lowerCase(name)).second)
            failAt(required(section, "name").where, fmt::format("two gizmos are named '{}'", name));
    }
    std::for_each(renaming, waiting.end(), apply);
    requireSound(scene.rules, document);
    return scene;
}

} // namespace manafield
