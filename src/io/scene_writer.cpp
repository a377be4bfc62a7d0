#include "io/scene_writer.hpp"

#include "io/image.hpp"
#include "io/output_file.hpp"
#include "io/scene_reader.hpp"
#include "io/sections.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

std::string fillLines(const Fill& fill, const std::function<std::string(const Stencil&)>& pathOf,
                      bool complete) {
    std::string lines;
    for (const Parameter<Fill>& parameter : fillParameters(fill.shape)) {
        const bool optional = !complete && parameter.key == "polarity";
        const Fill standard;
        lines += linesOf<Fill>({&parameter, 1}, fill, optional ? &standard : nullptr);
    }
    if (fill.shape == Shape::image)
        lines += fmt::format("path = {}\n", tomlText(pathOf(*fill.stencil)));
    if (fill.shape == Shape::points) {
        lines += "points = [\n";
        for (const Point point : *fill.points)
            lines += fmt::format("  [{}, {}],\n", point.x, point.y);
        lines += "]\n";
    }
    return lines;
}

std::string gizmoLines(const Scene& scene, const AnyGizmo& gizmo, bool complete) {
    std::string lines = fmt::format("kind = {}\n", tomlText(gizmo.kind().name));
    if (!gizmo->name.empty())
        lines += fmt::format("name = {}\n", tomlText(gizmo->name));
    // Placed nowhere, so that x and y always differ from it.
    const AnyGizmo standard = scene.newGizmo(gizmo.kind(), Point(std::numeric_limits<double>::quiet_NaN()));
    return lines + linesOf<Gizmo>(gizmo.kind().allParameters(), *gizmo, complete ? nullptr : &*standard);
}

} // namespace

std::string sceneText(const Scene& scene, const std::function<std::string(const Stencil&)>& pathOf,
                      bool complete) {
    const Scene standard;
    const auto unless = [&](const auto& value) { return complete ? nullptr : &value; };
    std::string text = fmt::format("format = {}\n", sceneFormat);
    if (!scene.description.empty())
        text += fmt::format("description = {}\n", tomlText(scene.description));
    text += linesOf(sceneParameters(), scene, unless(standard));
    text += headed("[world]", linesOf(worldParameters(), scene.world, unless(standard.world)));
    text += headed("[rules]", linesOf(ruleParameters(), scene.rules, unless(standard.rules)));
    text += headed("[view]", linesOf(displayParameters(), scene.display, unless(standard.display)));
    for (const GizmoKind& kind : gizmoKinds())
        text += headed(fmt::format("[defaults.{}]", kind.name),
                       linesOf<Gizmo>(kind.parameters, *scene.newGizmo(kind, {0, 0}), unless(*AnyGizmo(kind))));
    for (const Fill& fill : scene.fills)
        text += headed("[[fill]]", fillLines(fill, pathOf, complete));
    for (const WallRect& wall : scene.walls.rects(TileGrid(scene.world)))
        text += headed("[[wall]]", linesOf(wallParameters(), wall));
    for (const AnyGizmo& gizmo : scene.gizmos)
        text += headed("[[gizmo]]", gizmoLines(scene, gizmo, complete));
    return text;
}

void writeScene(const std::filesystem::path& path, const Scene& scene) {
    const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
    std::map<const Stencil*, std::filesystem::path> files;
    writeFile(path, sceneText(scene, [&](const Stencil& stencil) {
                  const auto [file, fresh] = files.try_emplace(&stencil, stencil.path());
                  if (std::error_code unreadable; fresh && !std::filesystem::exists(file->second, unreadable)) {
                      file->second = unusedPath(folder / file->second.filename().replace_extension(".png"));
                      writePng(file->second, {stencil.size(), stencil.brightness(), 1});
                  }
                  return std::filesystem::proximate(file->second, folder).generic_string();
              }));
}

} // namespace manafield
