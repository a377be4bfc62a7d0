#include "io/catalogue.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/random_scenes.hpp"

namespace manafield::test {

namespace {

class Invariants : public BackendTest {};

TEST_P(Invariants, AnnihilationLeavesTheNetPolarityAlone) {
    Simulation simulation = start("rules.annihilation = 25\nfill = [{shape = 'uniform', count = 300}, "
                                  "{shape = 'uniform', count = 180, polarity = 'negative'}]");
    advance(simulation, 10);
    Census census;
    for (const Particle& particle : simulation.engine().particles())
        ++census[particle.polarity];
    EXPECT_LT(census[negative], 150);
    EXPECT_EQ(census[positive] - census[negative], 120);
}

TEST_P(Invariants, TheCountIsCreatedMinusRemovedThroughStepsAndEdits) {
    for (std::uint64_t seed = 1; seed <= trials(3); ++seed) {
        const Scene scene = randomScene(seed, 300);
        SCOPED_TRACE(describe(scene));
        Simulation simulation = start(scene);
        const std::vector<Command> edits{AddParticles{{.count = 40, .polarity = "mixed"}},
                                         EraseParticles{{{0, 0}, scene.world.shorterSide() / 3}},
                                         SetRule{"regrowth", 200.0},
                                         ChangeGrain{2},
                                         ChangeGrain{0.5},
                                         ClearParticles{},
                                         Restart{}};
        for (const Command& edit : edits) {
            simulation.apply(edit);
            advance(simulation, 3);
            Census census;
            for (const Particle& particle : simulation.engine().particles())
                ++census[particle.polarity];
            const State& state = simulation.state();
            EXPECT_EQ(census, state.census);
            EXPECT_EQ(census.total(), totalOf(state.created) - totalOf(state.removed));
            const std::vector<std::uint64_t> ids = idsOf(simulation);
            EXPECT_EQ(std::adjacent_find(ids.begin(), ids.end()), ids.end());
        }
    }
}

RUN_ON(Invariants, allBackends());

class Repeatability : public BackendTest {
protected:
    /// Large enough that every stage is split among threads.
    static Scene busyScene() {
        Scene scene = openScene("storm").withGrain(GetParam().solver == Solver::mesh ? 0.1 : 0.025);
        scene.rules.annihilation = 8;
        return scene;
    }
};

TEST_P(Repeatability, TheSameBitsTwiceAndAtAnyThreadCount) {
    std::vector<Snapshot> ends;
    for (const unsigned threads : {1U, 1U, 3U}) {
        Simulation simulation = start(busyScene(), threads);
        advance(simulation, 8);
        ends.push_back(simulation.snapshot());
        EXPECT_TRUE(ends.back().particles == ends.front().particles) << threads << " threads";
        EXPECT_EQ(ends.back().hash(), ends.front().hash());
    }
}

TEST_P(Repeatability, ARestoredSnapshotContinuesBitForBit) {
    Simulation straight = start(busyScene());
    advance(straight, 5);
    Simulation resumed = start(Scene());
    resumed.restore(straight.snapshot());
    advance(straight, 6);
    resumed.engine().pushes(resumed.state().scene.rules, resumed.plan()); // looking changes nothing
    advance(resumed, 6);
    EXPECT_EQ(resumed.snapshot().hash(), straight.snapshot().hash());
}

RUN_ON(Repeatability, fastBackends());

TEST(GpuSwitching, EnginesHandOverTheWholeStateAndAgreeAfterwards) {
    requireGl();
    Simulation stays(openScene("classic"), {EngineKind::cpu});
    Simulation switches(openScene("classic"), {EngineKind::cpu});
    advance(stays, 60);
    advance(switches, 60);
    for (const EngineKind kind : {EngineKind::gpu, EngineKind::reference, EngineKind::cpu}) {
        const std::uint64_t before = switches.snapshot().hash();
        switches.apply(UseEngine{{kind}});
        EXPECT_EQ(switches.engine().kind(), kind);
        EXPECT_EQ(switches.snapshot().hash(), before);
        stays.step();
        switches.step();
    }
    const std::vector<Seen> right = particlesOf(stays);
    for (const Seen& particle : particlesOf(switches))
        EXPECT_LT(Torus().distance(particle.at, right.at(particle.id).at), 0.01);
}

} // namespace

} // namespace manafield::test
