#include "tests/support/readers.hpp"

#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "io/effect.hpp"
#include "io/save.hpp"
#include "io/scene_reader.hpp"
#include "io/scene_writer.hpp"
#include "io/table_reader.hpp"
#include "lab/sweep_grid.hpp"
#include "sim/simulation.hpp"

#include <sstream>

namespace manafield::test {

namespace {

FillSource anyFiles() {
    return {[](const std::string&) {
                return std::make_shared<const DensityImage>(DensityImage::of("p", {2, 1}, {9, 200}));
            },
            [](const std::string&, const PolarityTable&) {
                return std::make_shared<const ParticleTable>(
                    parseParticleTable("x,y,vx\n1,2,3\n4,5,6", "t", {}));
            },
            [](const std::string&) {
                return TextFile{"m", "0,1\n1,0"};
            }};
}

/// What is valid may also be huge. That is no fault, but it would leave no time to find one.
bool quickToRun(const Scene& scene) {
    const auto large = [](const AnyGizmo& gizmo) {
        return std::any_of(gizmo.kind().live.begin(), gizmo.kind().live.end(),
                           [&](const Parameter<Gizmo>& value) {
                               return value.grainExponent != 0 &&
                                      (value.numeric() ? value.get(*gizmo) > 1000
                                                       : value.read(*gizmo) != Value(TableOf<double>()));
                           });
    };
    return scene.particlesAtStart() < 300 && scene.rules.limit <= 5000 && scene.rules.timestep < 0.1 &&
           scene.rules.regrowth < 1000 && (scene.walls.empty() || TileGrid(scene.world).total() < 5000) &&
           std::none_of(scene.gizmos.begin(), scene.gizmos.end(), large);
}

void exercise(const Start& start) {
    const Scene& scene = sceneOf(start);
    readScene(sceneText(scene, &Fill::path), "written", {}, anyFiles());
    if (!quickToRun(scene))
        return;
    Simulation simulation(start, {EngineKind::cpu, 1}, Solver::direct);
    simulation.step();
    const Snapshot after = simulation.snapshot();
    if (decodeSaveContent(encodeSaveContent(after), "written").hash() != after.hash())
        throw std::logic_error("the save does not read back as it was");
}

/// Each line is a --set, a --vary and a --shard.
std::optional<Start> readOptions(std::string_view bytes) {
    std::vector<std::string> lines;
    std::istringstream stream{std::string(bytes)};
    for (std::string line; std::getline(stream, line);)
        lines.push_back(line);
    try {
        const SweepGrid grid({lines.data(), std::min<std::size_t>(lines.size(), 2)});
        grid.valuesAt(grid.size() - 1);
        grid.shard(lines.back());
    } catch (const InputError&) { // they may still do as settings
    }
    return LoadScene{
        readScene("fill = [{shape = 'ring', count = 9}]\nwall = [{x = 9, y = 9, width = 50, height = 50}]\n"
                  "gizmo = [{kind = 'snake', name = 'a', x = 99, y = 99}, {kind = 'eater', x = 0, y = 0}]",
                  "scene", lines, anyFiles())};
}

} // namespace

bool tryReader(std::string_view reader, std::string_view bytes) {
    std::optional<Start> start;
    try {
        if (reader == "scene")
            start = LoadScene{readScene(bytes, "scene", {}, anyFiles())};
        else if (reader == "save")
            start = Restore{std::make_shared<const Snapshot>(decodeSaveContent(bytes, "save"))};
        else if (reader == "table")
            start = LoadScene{{.fills = {{.shape = Shape::table,
                                          .table = std::make_shared<const ParticleTable>(
                                              parseParticleTable(bytes, "table", {}))}}}};
        else if (reader == "options")
            start = readOptions(bytes);
        else
            for (const EffectBook book = parseEffects(bytes, "/nowhere/effects");
                 const auto& [name, effect] : book.effects)
                effect.lookAt(effect.lifetime() / 2);
    } catch (const InputError&) {
        return false;
    }
    if (start)
        exercise(*start);
    return true;
}

} // namespace manafield::test
