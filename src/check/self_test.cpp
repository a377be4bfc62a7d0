#include "check/self_test.hpp"

#include "check/verify.hpp"
#include "platform/gl_error.hpp"
#include "sim/simulation.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

/// Fast particles in a room with a pillar, so that many meet a wall or a corner in any one step.
Scene selfTestScene(bool walled) {
    Scene scene{.rules = {.strength = 3000, .core = 5, .annihilation = 6},
                .fills = {{.count = 1400}, {.count = 200, .polarity = "negative"}}};
    const std::vector<TileRect> walls{{800, 150, 1000, 20},
                                      {800, 750, 1000, 20},
                                      {310, 450, 20, 620},
                                      {1290, 450, 20, 620},
                                      {800, 450, 120, 120}};
    if (walled)
        scene.walls = Walls(TileGrid(scene.world), walls);
    // A third polarity, so that every reaction and both kinds of the mesh's layers are tried.
    PolarityTable& table = scene.rules.polarities;
    const Polarity third = table.add("third");
    table[third].push[Polarity::first] = 0.5;
    table[third].lifetime = 0.5;
    table[third].becomes = Polarity::first;
    table[Polarity::first].meets[third] = third;
    scene.fills.push_back({.count = 200, .polarity = "third"});
    const TerrainId marsh = scene.terrain.add("marsh");
    scene.terrain[marsh].recovery = 5;
    scene.terrain[marsh].flow = 0.5;
    scene.terrain.setTiles(std::vector(TileGrid(scene.world).total(), marsh));
    scene.gizmos.push_back(scene.newGizmo(gizmoKind("attractor"), {800, 450}));
    return scene;
}

std::optional<std::string> failureOn(Engine& engine, bool walled) {
    Simulation leader(selfTestScene(walled), {EngineKind::cpu, 1});
    for (int step = 0; step < 20; ++step)
        leader.step();
    const Workers workers(1);
    Verifier verifier(leader.snapshot(), workers, 5e5);

    for (const Solver solver : {Solver::direct, Solver::cells, Solver::mesh}) {
        if (walled && solver == Solver::direct)
            continue; // the same as cells there
        State state = leader.state();
        state.wantedSolver = solver;
        const Plan plan = ErrorControl().keptPlan(leader.engine(), state, engine.costs().value());
        if (plan.solver != solver)
            throw std::logic_error("the self-test's scene does not suit every solver");
        if (const std::optional<Miss> miss = verifier.check(engine, plan).miss)
            return fmt::format("{}, in the {} solver's stage '{}'{}", miss->detail, nameOf(solver), miss->stage,
                               walled ? " among walls" : "");
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> selfTestFailure() {
    try {
        const std::unique_ptr<Engine> engine = makeEngine({EngineKind::gpu, 1});
        // Both, because among walls other shaders take the place of the solvers.
        const std::optional<std::string> failure = failureOn(*engine, false);
        return failure ? failure : failureOn(*engine, true);
    } catch (const gl::Error& error) {
        return error.what();
    }
}

} // namespace manafield
