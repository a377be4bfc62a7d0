#include "io/scene_keys.hpp"

#include "core/errors.hpp"
#include "io/scene_reader.hpp"
#include "io/scene_writer.hpp"

#include <fmt/format.h>

namespace manafield {

std::string fullKey(std::string_view typed) {
    const std::string key = lowerCase(trimmed(typed));
    return findParameter(ruleParameters(), key) ? "rules." + key : key;
}

Scene withSettings(const Scene& scene, std::span<const std::string> settings, bool complete) {
    const auto indexOf = [&](const Fill& fill) { return std::to_string(&fill - scene.fills.data()); };
    return readScene(sceneText(scene, indexOf, complete), scene.origin->name, settings, heldBy(scene.fills));
}

void requireEffectOnSave(std::string_view key, std::string_view save) {
    const std::string path = lowerCase(trimmed(key.substr(0, key.find('='))));
    if (path.starts_with("fill."))
        failAt(save,
               fmt::format("{} cannot take effect on a save, whose particles are already placed. Change it in "
                           "the scene, which --out scene.toml writes",
                           path));
    if (path.starts_with("defaults."))
        failAt(save,
               fmt::format("{} cannot take effect on a save, whose gizmos are already placed. Name the gizmo, "
                           "as in gizmo.0.{}",
                           path, path.substr(path.rfind('.') + 1)));
}

double numberAt(const Scene& scene, const std::string& key) {
    Document document(sceneText(scene, &Fill::path, true), "the scene", sceneTables());
    const Entry* entry = document.find(key);
    if (!entry)
        withNumber(scene, key, 1); // for its message about an unknown key
    if (!entry || !std::holds_alternative<double>(entry->value))
        throw InputError(fmt::format("the scene has no number at {}", key));
    return std::get<double>(entry->value);
}

Scene withNumber(const Scene& scene, const std::string& key, double value) {
    const std::array<std::string, 1> setting{fmt::format("{}={}", key, value)};
    return withSettings(scene, setting, false);
}

} // namespace manafield
