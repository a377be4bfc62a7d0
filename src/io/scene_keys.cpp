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

double numberAt(const Scene& scene, const std::string& key) {
    Document document(sceneText(scene, &Stencil::path, true), "the scene", sceneTables());
    const Entry* entry = document.find(key);
    if (!entry)
        withNumber(scene, key, 1); // for its message about an unknown key
    if (!entry || !std::holds_alternative<double>(entry->value))
        throw InputError(fmt::format("the scene has no number at {}", key));
    return std::get<double>(entry->value);
}

Scene withNumber(const Scene& scene, const std::string& key, double value) {
    const std::array<std::string, 1> setting{fmt::format("{}={}", key, value)};
    return readScene(
        sceneText(scene, &Stencil::path), scene.origin->name, setting, [&](const std::string& path) {
            return std::find_if(scene.fills.begin(), scene.fills.end(),
                                [&](const Fill& fill) { return fill.stencil && fill.stencil->path() == path; })
                ->stencil;
        });
}

} // namespace manafield
