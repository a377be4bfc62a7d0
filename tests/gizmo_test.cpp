#include "gizmos/kinds.hpp"
#include "tests/support/engines.hpp"

#include <glm/geometric.hpp>

namespace manafield::test {

namespace {

using testing::ElementsAre;

class Gizmos : public BackendTest {
protected:
    /// With no push and no annihilation, so that only the gizmos act.
    static Simulation still(const std::string& rest) {
        return start("rules.strength = 0\nrules.annihilation = 0\n" + rest);
    }

    static const AnyGizmo& first(const Simulation& simulation) {
        return simulation.state().scene.gizmos.front();
    }
};

TEST_P(Gizmos, AnEmitterKeepsItsRateExactlyAndSpawnsAtRestAcrossACorner) {
    Simulation simulation =
        still("gizmo = [{kind = 'emitter', x = 1, y = 899, polarity = 'negative', rate = 47, radius = 9}]");
    advance(simulation, 60);
    EXPECT_EQ(simulation.state().created, (Ledger{{"emitter", 47}}));
    int wrapped = 0;
    for (const Seen& particle : particlesOf(simulation)) {
        EXPECT_LT(Torus().distance(particle.at, {1, 899}), 9);
        EXPECT_EQ(particle.polarity, negative);
        EXPECT_EQ(particle.velocity, Point(0));
        wrapped += particle.at.x > 800 && particle.at.y < 450 ? 1 : 0;
    }
    EXPECT_GT(wrapped, 0);
}

TEST_P(Gizmos, AnEmitterPausesAtTheLimitAndSavesUpAtMostOne) {
    Simulation simulation = still("rules.limit = 10\ngizmo = [{kind = 'emitter', x = 5, y = 5, rate = 180}]");
    advance(simulation, 30);
    EXPECT_EQ(simulation.state().census.total(), 10);
    EXPECT_EQ(first(simulation).get("paused"), 1);
    simulation.apply(SetRule{"limit", 3.0});
    simulation.step();
    EXPECT_EQ(simulation.state().census.total(), 10) << "a lower limit deletes nothing";
    simulation.apply(SetRule{"limit", 100.0});
    simulation.step();
    EXPECT_EQ(simulation.state().census.total(), 14);
    EXPECT_EQ(first(simulation).get("paused"), 0);
}

TEST_P(Gizmos, EmittersAndRegrowthShareTheLastRoom) {
    Simulation simulation = still(R"(rules.limit = 0
        rules.regrowth = 600
        gizmo = [{kind = "emitter", x = 5, y = 5, rate = 6000}, {kind = "emitter", x = 50, y = 5, polarity = "negative"}])");
    for (int limit = 1; limit <= 90; ++limit) {
        simulation.apply(SetRule{"limit", static_cast<double>(limit)});
        advance(simulation, 2);
        ASSERT_EQ(simulation.state().census.total(), limit);
    }
    const State& state = simulation.state();
    EXPECT_GT(state.census[negative], 15);
    EXPECT_GT(state.created.at("regrowth"), 15);
    EXPECT_GT(state.created.at("emitter") - state.census[negative], 15);
}

TEST_P(Gizmos, RegrowthIsPositiveAndFallsEverywhere) {
    Simulation simulation = still("rules.regrowth = 1200");
    advance(simulation, 10);
    EXPECT_EQ(simulation.state().census, (Census{200, 0}));
    std::array<int, 4> quarters{};
    for (const Seen& particle : particlesOf(simulation))
        ++quarters.at((particle.at.x < 800 ? 0U : 1U) + (particle.at.y < 450 ? 0U : 2U));
    EXPECT_THAT(quarters, testing::Each(testing::Gt(30)));
}

/// It moves, and has no live values.
struct Walker final : Gizmo {
    Asks ask(const Rules& /*rules*/) override { return {}; }
    void react(const Answers& /*answers*/, Surroundings& /*surroundings*/) override { x += 1; }
    void draw(Sketch& /*sketch*/) const override {}
};

TEST_P(Gizmos, AStepLeavesEarlierSnapshotsAlone) {
    static const GizmoKind walker{
        .name = "walker", .help = "", .keys = "", .parameters = {}, .live = {}, .make = makeGizmo<Walker>};
    Simulation simulation = still("fill = [{shape = 'rect', count = 500}]");
    double x = 0;
    for (const GizmoKind& kind : gizmoKinds())
        simulation.apply(AddGizmo{simulation.state().scene.newGizmo(kind, {x += 100, 400})});
    simulation.apply(AddGizmo{AnyGizmo(walker)});
    const Snapshot before = simulation.snapshot();
    const std::uint64_t hash = before.hash();
    advance(simulation, 12);
    EXPECT_EQ(simulation.state().scene.gizmos.back()->x, 12);
    EXPECT_EQ(before.state.scene.gizmos.back()->x, 0);
    EXPECT_EQ(before.hash(), hash);
}

TEST_P(Gizmos, ADeleterReachesAcrossACorner) {
    Simulation simulation = still(R"(gizmo = [{kind = "deleter", x = 10, y = 10}]
        fill = [{shape = "points", polarity = "mixed", points = [[1550, 831], [1550, 829], [109.9, 10], [110.1, 10], [10, 10]]}])");
    simulation.step();
    EXPECT_THAT(idsOf(simulation), ElementsAre(1, 3));
    EXPECT_EQ(simulation.state().removed, (Ledger{{"deleter", 3}}));
    EXPECT_EQ(simulation.state().census, (Census{0, 2}));
}

TEST_P(Gizmos, ADeleterCatchesWhatMovedIntoItThisStep) {
    Simulation simulation = still(R"(rules.max_speed = 1e6
        gizmo = [{kind = "attractor", x = 800, y = 450, strength = 24000, falloff = 0}, {kind = "deleter", x = 800, y = 450, radius = 1}]
        fill = [{shape = "points", points = [[400, 450]]}, {shape = "rect", count = 300, x = 800, y = 20, height = 10}])");
    simulation.step();
    EXPECT_EQ(idsOf(simulation).front(), 1);
}

TEST_P(Gizmos, AGizmoActsOnlyBetweenItsStartAndStop) {
    Simulation simulation =
        still("gizmo = [{kind = 'emitter', x = 5, y = 5, rate = 60, start = 0.5, stop = 1}]");
    advance(simulation, 30);
    EXPECT_EQ(simulation.state().census.total(), 0);
    advance(simulation, 60);
    EXPECT_EQ(simulation.state().census.total(), 30);
}

TEST_P(Gizmos, AnEaterChasesTheNearestOppositeAcrossACorner) {
    Simulation simulation = still(R"(gizmo = [{kind = "eater", x = 0.6, y = 0.8}]
        fill = [{shape = "points", points = [[30, 1]]},
                {shape = "points", polarity = "negative", points = [[200, 1], [1540.6, 820.8]]}])");
    simulation.step();
    EXPECT_LT(Torus().distance(first(simulation)->position(), {1599.4, 899.2}), 1e-4);
    EXPECT_GT(first(simulation)->x, 1599);
    advance(simulation, 45);
    EXPECT_THAT(idsOf(simulation), ElementsAre(0, 1));
    EXPECT_EQ(first(simulation).get("eaten"), 1);
}

TEST_P(Gizmos, AKeptSceneHasAnEaterWhereItWasPlaced) {
    Simulation simulation = start("fill = [{shape = 'points', points = [[900, 400]], polarity = 'negative'}]\n"
                                  "gizmo = [{kind = 'eater', x = 1200, y = 400}]");
    simulation.step();
    EXPECT_LT(simulation.state().scene.at(0)->x, 1199);
    EXPECT_EQ(simulation.state().sceneToKeep().at(0)->position(), Point(1200, 400));
}

TEST_P(Gizmos, AnEaterWithNoPreyWaits) {
    Simulation simulation =
        still("gizmo = [{kind = 'eater', x = 9, y = 9}]\nfill = [{shape = 'points', points = [[12, 9]]}]");
    advance(simulation, 3);
    EXPECT_EQ(first(simulation)->position(), Point(9, 9));
    EXPECT_EQ(first(simulation).get("waiting"), 1);
    EXPECT_EQ(simulation.state().census.total(), 1);
}

TEST_P(Gizmos, AFullEaterBurstsPastTheLimitAndSleeps) {
    Simulation simulation = still(R"(rules.limit = 0
        gizmo = [{kind = "eater", x = 10, y = 10, polarity = "negative", target = 4, sleep = 0.5}]
        fill = [{shape = "points", points = [[25, 10], [11, 10], [10, 12], [1599, 10], [10, 899.5]]}])");
    simulation.step();
    const std::vector<Seen> seen = particlesOf(simulation);
    EXPECT_THAT(idsOf(simulation), ElementsAre(0, 5, 6, 7, 8)) << "it leaves the furthest";
    const std::array<Point, 4> circle{{{35, 10}, {10, 35}, {1585, 10}, {10, 885}}};
    for (std::size_t i = 0; i < circle.size(); ++i) {
        EXPECT_LT(Torus().distance(seen.at(i + 1).at, circle.at(i)), 1e-5);
        EXPECT_EQ(seen.at(i + 1).polarity, negative);
    }
    advance(simulation, 29);
    EXPECT_EQ(first(simulation).get("dormant"), 1);
    simulation.step();
    EXPECT_EQ(first(simulation).get("dormant"), 0);
    EXPECT_EQ(first(simulation).get("eaten"), 0);
    EXPECT_EQ(first(simulation)->position(), Point(10, 10));
    simulation.step();
    EXPECT_EQ(first(simulation).get("eaten"), 1);
}

TEST_P(Gizmos, ABurstNeverLetsAnEmitterPassTheLimit) {
    Simulation simulation = still(R"(rules.limit = 4
        gizmo = [{kind = "eater", x = 10, y = 10, target = 3}, {kind = "emitter", x = 500, y = 5, rate = 6000}]
        fill = [{shape = "disc", count = 3, x = 10, y = 10, radius = 5, polarity = "negative"}])");
    simulation.step();
    EXPECT_EQ(simulation.state().census.total(), 4);
}

TEST_P(Gizmos, AParticleIsOfferedOnlyToItsNearestTaker) {
    const std::string scene =
        "world = {width = 1024, height = 1024}\n"
        "fill = [{shape = 'points', points = [[2, 0], [1022, 0], [8, 0], [9, 0], [0, 2]]}]";
    const auto take = [&](const std::vector<Taker>& takers) {
        Simulation simulation = still(scene);
        simulation.engine().resolve({.takers = takers});
        return idsOf(simulation);
    };
    const Disc left{{0, 0}, 20};
    const Disc right{{16, 0}, 20};
    EXPECT_THAT(take({{left, 2}}), ElementsAre(2, 3, 4)) << "ties go to the lower particle id";
    EXPECT_THAT(take({{left, 1}, {right, 9}}), ElementsAre(1, 2, 4)) << "ties go to the earlier taker";
    EXPECT_THAT(take({{left, 0}, {right, 9}}), ElementsAre()) << "a quota of 0 sits out";
    EXPECT_THAT(take({{left, 9, 5}, {right, 9}}), ElementsAre(0, 1, 2, 4)) << "under its minimum it takes none";
    EXPECT_THAT(take({{{{0, 0}, 20, setOf(negative)}, 9}}), ElementsAre(0, 1, 2, 3, 4));
    EXPECT_THAT(take({{{{0, 0}, 8}, 9}}), ElementsAre(2, 3)) << "within means nearer than";
}

TEST_P(Gizmos, ParticlesBornOnOnePointComeApartAndNoOthersAreNudged) {
    Simulation simulation =
        start("fill = [{shape = 'points', points = [[400, 225], [400, 225], [1200, 675]]}]");
    simulation.apply(AddParticles{Fill::ofPoints({{1200, 675}}, "positive")});
    const std::vector<Seen> born = particlesOf(simulation);
    EXPECT_EQ(born[0].at, Point(400, 225));
    EXPECT_EQ(born[2].at, Point(1200, 675));
    for (const std::size_t twin : {1U, 3U})
        EXPECT_THAT(Torus().distance(born[twin].at, born[twin - 1].at),
                    testing::AllOf(testing::Gt(0), testing::Le(0.001)));
    simulation.step();
    const std::vector<Seen> moved = particlesOf(simulation);
    for (const std::size_t twin : {1U, 3U})
        EXPECT_NEAR(Torus().distance(moved[twin].at, moved[twin - 1].at), 2, 0.01);
}

TEST_P(Gizmos, AnEmitterWithNoRadiusStillSpreads) {
    Simulation simulation =
        start("gizmo = [{kind = 'emitter', x = 400, y = 225, radius = 0, rate = 60, stop = 0.03}]");
    advance(simulation, 5);
    const std::vector<Seen> pair = particlesOf(simulation);
    ASSERT_EQ(pair.size(), 2);
    EXPECT_GT(Torus().distance(pair[0].at, pair[1].at), 1);
}

TEST_P(Gizmos, ARepulsorIsTheAttractorsFieldOutward) {
    Simulation simulation = still(
        "gizmo = [{kind = 'repulsor', x = 1590, y = 5}]\nfill = [{shape = 'points', points = [[90, 5]]}]");
    simulation.step();
    EXPECT_NEAR(particlesOf(simulation)[0].velocity.x, 30, 1e-3); // 30000 / 100^1.5
    EXPECT_NEAR(particlesOf(simulation)[0].velocity.y, 0, 1e-3);
}

TEST_P(Gizmos, APusherBlowsAlongItsAngleOnlyInsideItsTurnedRectangle) {
    // In its own frame: 199 along, 201 along, 99 across, 101 across, and 150 back over the corner.
    Simulation simulation =
        still("gizmo = [{kind = 'pusher', x = 10, y = 10, angle = 53.13010235}]\nfill = [{shape = 'points', "
              "points = [[129.4, 169.2], [130.6, 170.8], [89.2, -49.4], [90.8, -50.6], [-80, -110]]}]");
    simulation.step();
    const std::vector<Seen> particles = particlesOf(simulation);
    for (std::size_t i = 0; i < 5; ++i)
        EXPECT_LT(glm::distance(particles[i].velocity, i % 2 == 0 ? Point(108, 144) : Point(0)), 1e-3) << i;
}

TEST_P(Gizmos, ADrainKeepsItsRateExactlyAndSavesUpAtMostOne) {
    Simulation simulation = still("gizmo = [{kind = 'drain', x = 5, y = 5, rate = 47}]");
    const Fill pool{.shape = Shape::disc, .count = 200, .polarity = "mixed", .x = 5, .y = 5, .radius = 90};
    simulation.apply(AddParticles{pool});
    advance(simulation, 60);
    EXPECT_EQ(simulation.state().removed, (Ledger{{"drain", 47}}));
    simulation.apply(ClearParticles{});
    advance(simulation, 20);
    simulation.apply(AddParticles{pool});
    simulation.step();
    EXPECT_EQ(first(simulation).get("drained"), 48);
}

TEST_P(Gizmos, ACasterCastsAtItsStartAndEveryPeriodAndWeakensAsTheManaRunsOut) {
    Simulation simulation = still("gizmo = [{kind = 'caster', x = 5, y = 5, start = 0.05, period = 0.1}]\n"
                                  "fill = [{shape = 'disc', count = 45, x = 5, y = 5, radius = 90}]");
    std::vector<std::pair<int, double>> casts;
    for (int step = 0; step < 24; ++step) {
        simulation.step();
        if (first(simulation).get("casts") > static_cast<double>(casts.size()))
            casts.emplace_back(step, first(simulation).get("power"));
    }
    EXPECT_EQ(casts, (std::vector<std::pair<int, double>>{{3, 1}, {9, 1}, {15, 0.25}, {21, 0}}));
}

TEST_P(Gizmos, ACastUnderItsMinimumTakesNothingAndAProbeCountsTheSurvivors) {
    Simulation simulation =
        still("gizmo = [{kind = 'probe', x = 5, y = 5}, {kind = 'caster', x = 5, y = 5, minimum = 11, "
              "period = 0}]\nfill = [{shape = 'disc', count = 30, x = 5, y = 5, radius = 90}]");
    simulation.step();
    EXPECT_EQ(first(simulation).get("count"), 10);
    simulation.step();
    EXPECT_EQ(first(simulation).get("count"), 10);
    EXPECT_EQ(simulation.state().scene.gizmos.back().get("power"), 0);
}

TEST_P(Gizmos, PatchesCountEachPolarityAndSumVelocities) {
    Simulation simulation =
        still("gizmo = [{kind = 'pusher', x = 400, y = 675, angle = 180, speed = 50}]\nfill = [{shape = "
              "'points', polarity = 'mixed', points = [[400, 675], [410, 675], [420, 675], [900, 9]]}]");
    simulation.step();
    Patches patches = simulation.engine().patches({{2, 2}, 200, {{0, 1}}});
    EXPECT_THAT(patches.words(), ElementsAre(0, 0, 0, 0, 0, 0, 0, 1, 0U - 3 * 1024, 0, 2, 1, 0, 0, 0, 0));
    EXPECT_EQ(patches.flow(2), glm::vec2(-150, 0));
}

RUN_ON(Gizmos, allBackends());

} // namespace

} // namespace manafield::test
