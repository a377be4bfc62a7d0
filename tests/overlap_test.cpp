// Particles on one point come apart, however they got there.
#include "tests/support/engines.hpp"

#include <set>

namespace manafield::test {

namespace {

std::size_t sharingAPoint(const Simulation& simulation) {
    std::set<std::uint64_t> points;
    for (const Particle& particle : simulation.engine().particles())
        points.insert(std::bit_cast<std::uint64_t>(particle.place | 1U));
    return simulation.state().census.total() - points.size();
}

class Overlaps : public BackendTest {};

TEST_P(Overlaps, DoNotFormWhereAnEmitterReachesIntoACorner) {
    Simulation simulation = start("wall = [{x = 810, y = 610, width = 420, height = 20}, "
                                  "{x = 1010, y = 460, width = 20, height = 320}]\n"
                                  "gizmo = [{kind = 'emitter', x = 990, y = 590, radius = 50, rate = 300}]");
    for (int step = 0; step < 60; ++step) {
        simulation.step();
        ASSERT_EQ(sharingAPoint(simulation), 0) << step;
    }
    EXPECT_EQ(simulation.state().census.total(), 300);
}

TEST_P(Overlaps, DoNotFormOnOneSpotOfTheLargestWorld) {
    Simulation simulation = start("world = {width = 1e6, height = 1e6}\n"
                                  "fill = [{shape = 'disc', count = 1000, radius = 0}]");
    EXPECT_EQ(sharingAPoint(simulation), 0);
    advance(simulation, 3);
    EXPECT_EQ(sharingAPoint(simulation), 0);
}

TEST_P(Overlaps, ThatAreThereComeApartInAnyWorld) {
    for (const Torus world : {Torus{}, {1e6, 1e6}, {1e6, 50}, {30, 30}}) {
        Simulation simulation = start(Scene{.world = world, .fills = {{.count = 120}}});
        Snapshot fused = simulation.snapshot();
        for (Particle& particle : fused.particles)
            particle.place = fused.particles.front().place;
        simulation.restore(fused);
        ASSERT_EQ(sharingAPoint(simulation), 119);
        advance(simulation, 100);
        EXPECT_EQ(sharingAPoint(simulation), 0) << world.width << " x " << world.height;
    }
}

RUN_ON(Overlaps, (std::vector<Backend>{{EngineKind::gpu, Solver::automatic},
                                       {EngineKind::cpu, Solver::automatic},
                                       {EngineKind::reference, Solver::direct}}));

} // namespace

} // namespace manafield::test
