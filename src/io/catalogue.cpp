#include "io/catalogue.hpp"

#include "core/embedded.hpp"
#include "core/errors.hpp"
#include "io/save.hpp"
#include "io/scene_reader.hpp"
#include "platform/file.hpp"
#include "platform/output_file.hpp"

#include <fmt/format.h>

namespace manafield {

std::vector<BuiltInScene> builtInScenes() {
    std::vector<BuiltInScene> scenes;
    for (const EmbeddedFile& file : embeddedScenes())
        scenes.push_back(
            {utf8Of(std::filesystem::path(file.name).stem()), file.name.starts_with("workloads/"), file.bytes});
    const auto rank = [](const BuiltInScene& scene) {
        return std::pair(scene.workload, scene.name != defaultSceneName);
    };
    std::stable_sort(scenes.begin(), scenes.end(),
                     [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    return scenes;
}

Start openStart(const std::string& name, std::span<const std::string> settings) {
    const std::vector<BuiltInScene> scenes = builtInScenes();
    std::vector<std::string_view> names;
    for (const BuiltInScene& scene : scenes) {
        if (scene.name == lowerCase(name))
            return LoadScene{readScene(scene.text, scene.name, settings)};
        names.emplace_back(scene.name);
    }
    const std::filesystem::path path(name);
    if (!path.has_extension() && std::filesystem::exists(name + ".toml"))
        throw InputError(
            fmt::format("there is no built-in scene '{0}'; did you mean the file '{0}.toml'?", name));
    if (!path.has_extension() && !path.has_parent_path())
        throw InputError(fmt::format("there is no built-in scene '{}'; {}", name, suggestName(name, names)));
    if (extensionOf(path) == ".mfsave")
        return Restore{
            std::make_shared<const Snapshot>(decodeSave(readFile(path, largestSave), name, settings))};
    if (extensionOf(path) != ".toml")
        throw InputError(fmt::format("{}: a scene is a .toml file, a .mfsave file or a built-in name", name));
    return LoadScene{readScene(readFile(path, largestText), name, settings)};
}

std::vector<Start> openStarts(std::span<const std::string> names, std::span<const std::string> settings) {
    std::vector<Start> starts;
    starts.reserve(names.size());
    for (const std::string& name : names)
        starts.push_back(openStart(name, settings));
    return starts;
}

Scene openScene(const std::string& name, std::span<const std::string> settings) {
    return sceneOf(openStart(name, settings));
}

void writeSave(const std::filesystem::path& path, const Snapshot& snapshot) {
    writeFile(path, encodeSave(snapshot));
}

} // namespace manafield
