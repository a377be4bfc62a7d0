#include "sim/text_edits.hpp"

#include "core/errors.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

/// By its name, or else by its index.
const AnyGizmo& gizmoCalled(const Scene& scene, const std::string& wanted) {
    if (const AnyGizmo* named = scene.find(std::string_view(wanted)))
        return *named;
    for (std::size_t index = 0; index < scene.gizmos.size(); ++index)
        if (std::to_string(index) == wanted)
            return scene.gizmos[index];
    throw InputError(fmt::format("the scene has no gizmo '{}'", wanted));
}

} // namespace

Edit editToSet(const AnyGizmo& gizmo, std::string_view key, std::string_view text) {
    if (lowerCase(key) == "name")
        return RenameGizmo{gizmo->id, std::string(trimmed(text))};
    const GizmoKind& kind = gizmo.kind();
    return SetGizmo{gizmo->id, std::string(key),
                    parameterOf<Gizmo>(kind.name, {commonGizmoParameters(), kind.parameters}, key).parse(text)};
}

Command commandToSet(const Scene& scene, std::string_view key, std::string_view text) {
    const std::string path = lowerCase(trimmed(key));
    const std::size_t firstDot = path.find('.');
    const std::size_t lastDot = path.rfind('.');
    const std::string table = firstDot == std::string::npos ? "" : path.substr(0, firstDot);
    const std::string owner = firstDot == lastDot ? "" : path.substr(firstDot + 1, lastDot - firstDot - 1);
    const std::string name = path.substr(lastDot + 1);
    if (table == "rules" && owner.empty())
        return SetRule{name, parameterOf("the ruleset", {ruleParameters()}, name).parse(text)};
    if (table == "world" && owner.empty()) {
        const Parameter<Torus>& parameter = parameterOf("the world", {worldParameters()}, name);
        Torus world = scene.world;
        parameter.set(world, parameter.parse(text));
        return ResizeWorld{world};
    }
    if (table == "defaults" && !owner.empty()) {
        const GizmoKind& kind = gizmoKind(owner);
        return SetDefault{&kind, name, parameterOf<Gizmo>(kind.name, {kind.parameters}, name).parse(text)};
    }
    if (table == "gizmo" && !owner.empty())
        return editToSet(gizmoCalled(scene, owner), name, text);
    throw InputError(fmt::format("'{}' cannot be set on a running simulation. A key looks like rules.range, "
                                 "world.width, defaults.eater.target or gizmo.NAME.rate",
                                 key));
}

} // namespace manafield
