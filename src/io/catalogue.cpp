#include "io/catalogue.hpp"

#include "core/embedded.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/scene_reader.hpp"

#include <fmt/format.h>

namespace manafield {

std::vector<BuiltInScene> builtInScenes() {
    std::vector<BuiltInScene> scenes;
    for (const EmbeddedFile& file : embeddedScenes())
        scenes.push_back({std::filesystem::path(file.name).stem().string(), file.name.starts_with("workloads/"),
                          file.bytes});
    const auto rank = [](const BuiltInScene& scene) {
        return std::pair(scene.workload, scene.name != defaultSceneName);
    };
    std::stable_sort(scenes.begin(), scenes.end(),
                     [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    return scenes;
}

Scene openScene(const std::string& name, std::span<const std::string> settings) {
    const std::vector<BuiltInScene> scenes = builtInScenes();
    std::vector<std::string_view> names;
    for (const BuiltInScene& scene : scenes) {
        if (scene.name == lowerCase(name))
            return readScene(scene.text, scene.name, settings);
        names.emplace_back(scene.name);
    }
    const std::filesystem::path path(name);
    if (!path.has_extension() && std::filesystem::exists(name + ".toml"))
        throw InputError(
            fmt::format("there is no built-in scene '{0}'; did you mean the file '{0}.toml'?", name));
    if (!path.has_extension() && !path.has_parent_path())
        throw InputError(fmt::format("there is no built-in scene '{}'; {}", name, suggestName(name, names)));
    if (lowerCase(path.extension().string()) != ".toml")
        throw InputError(fmt::format("{}: a scene is a .toml file or a built-in name", name));
    constexpr std::size_t mostBytes = 32'000'000;
    return readScene(readFile(path, mostBytes), name, settings);
}

std::vector<Scene> openScenes(std::span<const std::string> names, std::span<const std::string> settings) {
    std::vector<Scene> scenes;
    scenes.reserve(names.size());
    for (const std::string& name : names)
        scenes.push_back(openScene(name, settings));
    return scenes;
}

} // namespace manafield
