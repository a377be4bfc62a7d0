#include "io/scene_writer.hpp"

#include "io/map_writer.hpp"
#include "io/ruleset_text.hpp"
#include "io/save.hpp"
#include "io/scene_reader.hpp"
#include "io/sections.hpp"
#include "io/toml_scan.hpp"
#include "platform/file.hpp"
#include "platform/output_file.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

std::string fillLines(const Scene& scene, Fill fill, const PathOfFill& pathOf, bool complete) {
    const Fill standard{.polarity = scene.rules.polarities[Polarity::first].name};
    spellPolarities<Fill>(fillParameters(fill.shape), fill, scene.rules.polarities);
    std::string lines;
    for (const Parameter<Fill>& parameter : fillParameters(fill.shape)) {
        const bool optional = !complete && !isFor<&Fill::shape>(parameter) && !isFor<&Fill::count>(parameter) &&
                              !isFor<&Fill::points>(parameter);
        lines += linesOf<Fill>({&parameter, 1}, fill, optional ? &standard : nullptr);
    }
    if (fill.shape == Shape::image || fill.shape == Shape::table)
        lines += fmt::format("path = {}\n", tomlText(pathOf(fill)));
    return lines;
}

std::string gizmoLines(const Scene& scene, const AnyGizmo& gizmo, bool complete) {
    std::string lines = fmt::format("kind = {}\n", tomlText(gizmo.kind().name));
    // Placed nowhere, so that x and y always differ from it.
    const AnyGizmo standard = scene.newGizmo(gizmo.kind(), Point(std::numeric_limits<double>::quiet_NaN()));
    return lines + linesOf<Gizmo>(gizmo.kind().allParameters(), *gizmo, complete ? nullptr : &*standard);
}

std::optional<std::string> keepIfCommented(const std::filesystem::path& path) {
    const std::string old = exists(path) ? readFile(path, largestSave) : "";
    if (!hasComments(old))
        return std::nullopt;
    const std::filesystem::path kept =
        unusedPath(std::filesystem::path(path).replace_extension(".old" + utf8Of(path.extension())));
    OutputFile file(kept);
    file.copyPermissions(path);
    file.write(old);
    file.commit();
    return fmt::format("{} had comments, so the old file is kept as {}", utf8Of(path.filename()), utf8Of(kept));
}

} // namespace

std::string sceneText(const Scene& scene, const PathOfFill& pathOf, bool complete) {
    const Scene standard{.rules = scene.rules};
    const auto unless = [&](const auto& value) { return complete ? nullptr : &value; };
    std::string text = fmt::format("format = {}\n", sceneFormat);
    text += linesOf(sceneParameters(), scene, unless(standard));
    text += headed("[world]", linesOf(worldParameters(), scene.world, unless(standard.world)));
    text += rulesetText(scene.rules, complete);
    text += headed("[view]", linesOf(overlayParameters(), scene.overlays, unless(standard.overlays)));
    for (const GizmoKind& kind : gizmoKinds())
        text += headed(fmt::format("[defaults.{}]", kind.name),
                       linesOf<Gizmo>(kind.parameters, *scene.newGizmo(kind, {0, 0}),
                                      unless(*standard.newGizmo(kind, {0, 0}))));
    for (const Fill& fill : scene.fills)
        text += headed("[[fill]]", fillLines(scene, fill, pathOf, complete));
    text += tilesText(scene, complete);
    for (const AnyGizmo& gizmo : scene.gizmos)
        text += headed("[[gizmo]]", gizmoLines(scene, gizmo, complete));
    return text;
}

std::optional<std::string> writeScene(const std::filesystem::path& path, const Scene& scene) {
    const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
    std::map<std::tuple<Shape, const DensityImage*, bool, const ParticleTable*>, std::string> paths;
    OutputFile file(path);
    file.write(sceneText(scene, [&](const Fill& fill) {
        std::string& known = paths[{fill.shape, fill.picture.get(), fill.invert, fill.table.get()}];
        if (known.empty())
            known = portableUtf8Of(
                std::filesystem::proximate(fileFor(fill, scene.rules.polarities, folder), folder));
        return known;
    }));
    std::optional<std::string> remark = keepIfCommented(path);
    file.commit();
    return remark;
}

} // namespace manafield
