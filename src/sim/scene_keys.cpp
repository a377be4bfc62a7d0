#include "sim/scene_keys.hpp"
#include "core/errors.hpp"
#include "core/polarity_keys.hpp"
#include <fmt/format.h>

namespace manafield {

namespace {

const ParameterInfo& infoOf(const ParameterInfo& parameter) {
    return parameter;
}

/// `ownerIn` finds the struct that holds the value, in a scene that may or may not be const.
template <class Owner, class Find>
SceneKey keyOf(const Parameter<Owner>& parameter, Find ownerIn) {
    return {infoOf(parameter), [=](const Scene& scene) { return parameter.read(ownerIn(scene)); },
            [=](Scene& scene, const Value& value) { parameter.write(ownerIn(scene), value); }};
}

std::size_t indexIn(std::size_t size, std::string_view noun, const std::string& wanted) {
    for (std::size_t index = 0; index < size; ++index)
        if (std::to_string(index) == wanted)
            return index;
    throw InputError(fmt::format("the scene has no {} '{}': {}", noun, wanted,
                                 size == 0 ? "it has none at all"
                                           : fmt::format("they are numbered from 0 to {}", size - 1)));
}

SceneKey worldKey(const Parameter<Torus>& side) {
    const auto changed = [=](Torus world, const Value& value) {
        side.write(world, value);
        return world;
    };
    return {infoOf(side), [=](const Scene& scene) { return side.read(scene.world); },
            [=](Scene& scene, const Value& value) {
                const Torus world = changed(scene.world, value);
                scene.walls = Walls(TileGrid(world), scene.walls.rects(TileGrid(scene.world)));
                scene.terrain = scene.terrain.relaid(TileGrid(scene.world), TileGrid(world));
                scene.world = world;
            },
            [=](const Scene& scene, const Value& value) { return ResizeWorld{changed(scene.world, value)}; }};
}

SceneKey wallKey(const Parameter<TileRect>& side, std::size_t index) {
    return {infoOf(side),
            [=](const Scene& scene) { return side.read(scene.walls.rects(TileGrid(scene.world))[index]); },
            [=](Scene& scene, const Value& value) {
                const TileGrid grid(scene.world);
                std::vector<TileRect> rects = scene.walls.rects(grid);
                side.write(rects.at(index), value);
                const std::vector<Tile> knockedDown = scene.walls.knockedDown;
                scene.walls = Walls(grid, rects);
                std::copy_if(knockedDown.begin(), knockedDown.end(),
                             std::back_inserter(scene.walls.knockedDown),
                             [&](Tile tile) { return !scene.walls.blocks(grid, tile); });
            }};
}

SceneKey defaultKey(const GizmoKind& kind, std::string_view name) {
    const Parameter<Gizmo>& parameter = parameterOf<Gizmo>(kind.name, {kind.parameters}, name);
    const auto read = [&](const Scene& scene) { return parameter.read(*scene.newGizmo(kind, {0, 0})); };
    return {infoOf(parameter), read,
            [&, read](Scene& scene,
                      const Value& value) { // a gizmo that does not differ from the default follows it
                const Value before = read(scene);
                for (AnyGizmo& gizmo : scene.gizmos)
                    if (&gizmo.kind() == &kind && parameter.read(*gizmo) == before)
                        parameter.write(*gizmo, value);
                parameter.write(*scene.patternOf(kind), value);
            },
            [&](const Scene&, const Value& value) {
                return SetDefault{&kind, std::string(parameter.key), value};
            }};
}

/// The dot after the name that a path begins with. A name may hold dots itself, so the longest that fits is
/// taken.
template <class Names>
std::size_t dotAfterName(const std::string& path, const Names& names) {
    std::size_t dot = path.rfind('.');
    while (dot != path.find('.') && !names.find(path.substr(0, dot)))
        dot = path.rfind('.', dot - 1);
    return dot;
}

/// From such as "forest.level.fire".
SceneKey terrainKey(const Scene& scene, const std::string& path) {
    const std::size_t dot = dotAfterName(path, scene.terrain);
    const TerrainId id = scene.terrain.named(path.substr(0, dot));
    const TerrainKey key = TerrainKey::find(scene.rules.polarities, path.substr(dot + 1));
    return {key.parameter, [=](const Scene& in) { return key.read(in.terrain[id]); },
            [=](Scene& in, const Value& value) { key.write(in.terrain[id], value); },
            [=](const Scene& in, const Value& value) {
                SetTerrain edit{in.terrain};
                key.write(edit.terrain[id], value);
                return edit;
            }};
}

/// From such as "fire.push.water".
SceneKey polarityKey(const Scene& scene, const std::string& path) {
    const PolarityTable& table = scene.rules.polarities;
    const std::size_t dot = dotAfterName(path, table);
    const std::string which = path.substr(0, dot);
    const bool byIndex = !table.find(which) && which.find_first_not_of("0123456789") == std::string::npos;
    const Polarity own =
        byIndex ? table.all()[indexIn(table.size(), "polarity", which)] : table.named(which, "the polarity");
    const PolarityKey key = PolarityKey::find(table, own, path.substr(dot + 1));
    const auto changed = [=](Rules rules, const Value& value) {
        key.write(rules.polarities, value);
        return rules;
    };
    return {key.parameter, [=](const Scene& in) { return key.read(in.rules.polarities); },
            [=](Scene& in, const Value& value) {
                useRules(in, changed(in.rules, value), inPlace(in.rules.polarities));
            },
            [=](const Scene& in, const Value& value) { return SetRules{changed(in.rules, value)}; }};
}

SceneKey gizmoKey(const Scene& scene, const std::string& which, std::string_view name) {
    const AnyGizmo* named = scene.find(std::string_view(which));
    if (!named && which.find_first_not_of("0123456789") != std::string::npos) {
        std::vector<std::string_view> names;
        for (const AnyGizmo& gizmo : scene.gizmos)
            if (!gizmo->name.empty())
                names.emplace_back(gizmo->name);
        if (!names.empty())
            chooseName("the gizmo", which, names); // throws, with a suggestion
    }
    const std::size_t index = named ? static_cast<std::size_t>(named - scene.gizmos.data())
                                    : indexIn(scene.gizmos.size(), "gizmo", which);
    const Parameter<Gizmo>& parameter = scene.gizmos[index].kind().parameter(name);
    SceneKey key = keyOf(
        parameter, [=](auto& in) -> auto& { return *in.gizmos[index]; });
    key.command = [&parameter, index](const Scene& in, const Value& value) {
        return SetGizmo{in.gizmos[index]->id, std::string(parameter.key), value};
    };
    return key;
}

} // namespace

SceneKey SceneKey::find(const Scene& scene, std::string_view key) {
    const std::string path = lowerCase(trimmed(key));
    const std::size_t firstDot = path.find('.');
    const std::size_t lastDot = path.rfind('.');
    const std::string name = path.substr(lastDot + 1);
    if (findParameter(ruleParameters(), path))
        throw InputError(fmt::format("'{0}' is a rule, so write rules.{0}", path));
    if (firstDot == std::string::npos)
        return keyOf(
            parameterOf("a scene", {sceneParameters()}, name), [](auto& in) -> auto& { return in; });

    enum Table : std::uint8_t { world, rules, view, defaults, fill, wall, polarity, terrain, gizmo };
    constexpr std::array<std::string_view, 9> tables{"world", "rules",    "view",    "defaults", "fill",
                                                     "wall",  "polarity", "terrain", "gizmo"};
    const std::size_t table = chooseName("the table", path.substr(0, firstDot), tables);
    if ((table <= view) != (firstDot == lastDot))
        throw InputError(std::string(keyExamples));
    const std::string which = path.substr(firstDot + 1, lastDot - firstDot - 1);
    switch (table) {
    case world:
        return worldKey(parameterOf("the world", {worldParameters()}, name));
    case rules: {
        SceneKey rule = keyOf(
            parameterOf("the ruleset", {ruleParameters()}, name), [](auto& in) -> auto& { return in.rules; });
        rule.command = [name](const Scene&, const Value& value) { return SetRule{name, value}; };
        return rule;
    }
    case view:
        return keyOf(
            parameterOf("the view", {overlayParameters()}, name),
            [](auto& in) -> auto& { return in.overlays; });
    case defaults:
        return defaultKey(gizmoKind(which), name);
    case fill: {
        const std::size_t index = indexIn(scene.fills.size(), "fill", which);
        return keyOf(
            parameterOf<Fill>("the fill", {fillParameters(scene.fills[index].shape)}, name),
            [=](auto& in) -> auto& { return in.fills[index]; });
    }
    case wall:
        return wallKey(parameterOf("a wall", {tileRectParameters()}, name),
                       indexIn(scene.walls.rects(TileGrid(scene.world)).size(), "wall", which));
    case terrain:
        return terrainKey(scene, path.substr(firstDot + 1));
    case polarity:
        return polarityKey(scene, path.substr(firstDot + 1));
    default:
        return gizmoKey(scene, which, name);
    }
}

std::string fullKey(std::string_view typed) {
    const std::string key = lowerCase(trimmed(typed));
    return findParameter(ruleParameters(), key) ? "rules." + key : key;
}

} // namespace manafield
