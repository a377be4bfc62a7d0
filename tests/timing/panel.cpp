#include "check/accuracy.hpp"
#include "check/headless_engine.hpp"
#include "io/catalogue.hpp"
#include "render/renderer.hpp"
#include "sim/history.hpp"
#include "sim/readings.hpp"
#include "tests/timing/timing.hpp"

namespace manafield::timing {

namespace {

void timeDrawing(Simulation& simulation) {
    Renderer renderer(simulation.choice().shaders, Detail::quick);
    const gl::Target target({1600, 900});
    const auto draw = [&](const RenderSnapshot& snapshot, double zoom) {
        target.bind(GL_FRAMEBUFFER);
        renderer.draw(snapshot, {snapshot.state.scene.world, {.zoom = zoom}, target.size()}, {});
        glFinish();
    };
    for (const Overlays& display : {Overlays(), Overlays{HeatMap::density, true, true}}) {
        const std::string with = display.arrows ? ", with all overlays" : "";
        std::optional<RenderSnapshot> snapshot;
        report("hand over a frame" + with, [&] { snapshot.emplace(simulation, display); });
        for (const double zoom : {1, 8}) {
            draw(snapshot.value(), zoom); // compiles
            report((zoom == 1 ? "draw" : "draw zoomed in") + with, [&] { draw(snapshot.value(), zoom); });
        }
    }
    report("measure for the plots", [&] { Meter(1).read(simulation); });
}

std::vector<std::pair<std::string, Command>> commandsFor(const Scene& scene) {
    const Point middle = scene.world.size() / 2.0;
    RemoveGizmos all;
    for (const AnyGizmo& gizmo : scene.gizmos)
        all.ids.push_back(gizmo->id);
    return {{"place a gizmo", AddGizmo{scene.newGizmo(gizmoKind("probe"), middle)}},
            {"delete all gizmos", all},
            {"click a particle", AddParticles{Fill::ofPoints({middle}, "negative")}},
            {"paint", AddParticles{{Shape::disc, 100, "positive", middle.x, middle.y, 30}}},
            {"erase", EraseParticles{{middle, 30}}},
            {"clear", ClearParticles{}},
            {"restart", Restart{}},
            {"finer", ChangeGrain{2}},
            {"resize the world", ResizeWorld{{1.1 * scene.world.width, scene.world.height}}}};
}

} // namespace

void timePanel(const std::string& scene, bool gpu) {
    HeadlessEngine engine(gpu ? EngineKind::gpu : EngineKind::cpu, 0);
    engine.requireGl();
    Simulation simulation(openStart(scene), engine.choice());
    History history(simulation, 512'000'000);
    for (int step = 0; step < 3; ++step)
        history.step();
    report("step", [&] { history.step(); });
    timeDrawing(simulation);
    report("step back", [&] { history.seek(history.timeline().extent().last - 1); });
    history.undo();

    for (const auto& [name, command] : commandsFor(simulation.state().scene)) {
        report(name, [&, &wanted = command] { history.apply(wanted, {"edit"}); });
        report(name + ", undo", [&] { history.undo(); });
    }
    const auto withStep = [&](const Command& command) {
        return [&, command] {
            history.apply(command, {"edit"});
            history.step();
        };
    };
    history.step();
    report("slide strength, and step",
           withStep(SetRule{"strength", 1.1 * simulation.state().scene.rules.strength}));
    report("slide range, and step", withStep(SetRule{"range", 1.1 * simulation.state().scene.rules.range}));
    report("paint a first wall, and step", withStep(SetWalls{{{1, 1}}}));
    report("paint another, and step", withStep(SetWalls{{{2, 1}}}));
    report("switch the engine", [&] { history.apply(UseEngine{engine.choice()}, {"engine"}); });
    report("compare with reference", [&] {
        ExactSample(simulation.snapshot(), Workers(0), 2e7)
            .errorOf(sortedById(simulation.engine().pushes(simulation.state().scene.rules, simulation.plan())));
    });
}

} // namespace manafield::timing
