// The fast engines against the reference, stage by stage.
#include "check/verify.hpp"
#include "io/catalogue.hpp"
#include "io/scene_reader.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/random_scenes.hpp"

#include <fmt/format.h>

namespace manafield::test {

namespace {

class Agreement : public BackendTest {
protected:
    void expectAgreement(const Scene& scene, int stepsFirst = 0) {
        if (!simulation_)
            simulation_.emplace(start(Scene()));
        simulation_->apply(LoadScene{scene});
        advance(*simulation_, stepsFirst);
        const Plan plan = simulation_->keptPlan();
        const Verdict verdict =
            Verifier(simulation_->snapshot(), workers_, 2e7).check(simulation_->engine(), plan);
        if (verdict.miss)
            ADD_FAILURE() << describe(scene) << ", " << describe(plan) << "\n"
                          << verdict.miss->stage << ": " << verdict.miss->detail;
    }

    void TearDown() override {
        simulation_.reset();
        BackendTest::TearDown();
    }

private:
    Workers workers_{0};
    /// One for all scenes of a test, so that buffers grow and shrink between them.
    std::optional<Simulation> simulation_;
};

TEST_P(Agreement, OnRandomScenes) {
    for (std::uint64_t seed = 1; seed <= trials(24); ++seed)
        expectAgreement(randomScene(seed, 2000), seed % 3 == 0 ? 10 : 0);
}

TEST_P(Agreement, OnRandomTablesLawsAndReactions) {
    for (std::uint64_t seed = 101; seed <= 100 + trials(20); ++seed)
        expectAgreement(withRandomTable(randomScene(seed, 1500)), seed % 2 == 0 ? 6 : 0);
}

TEST_P(Agreement, OnRandomTerrain) {
    for (std::uint64_t seed = 201; seed <= 200 + trials(8); ++seed)
        expectAgreement(
            withRandomTerrain(seed % 2 == 0 ? randomScene(seed, 800) : withRandomTable(randomScene(seed, 800))),
            1);
}

TEST_P(Agreement, OnALatticeWhoseDistancesAreTheTentsEdges) {
    expectAgreement(
        {.world = {400, 400},
         .rules = {.law = lawNamed("tent"), .strength = 3000, .range = 50, .core = 20, .annihilation = 0},
         .fills = {{Shape::lattice, 1600, "mixed"}}});
}

TEST_P(Agreement, UnderEveryLawInSparseAndDenseFields) {
    for (const std::string_view law : lawNames())
        for (const double range : {8.0, 90.0})
            expectAgreement({.rules = {.law = lawNamed(law), .range = range},
                             .fills = {{.count = 2500, .polarity = "mixed"}}},
                            2);
}

TEST_P(Agreement, AtCountsAroundVectorAndGroupSizes) {
    for (const std::size_t count :
         {0U, 1U, 2U, 3U, 7U, 8U, 9U, 15U, 17U, 127U, 129U, 255U, 256U, 257U, 511U, 513U, 1023U, 1025U})
        expectAgreement({.world = {300, 200}, .fills = {{.count = count, .polarity = "mixed"}}});
}

TEST_P(Agreement, AmongManyGizmosWhosePreyIsFarAway) {
    for (std::uint64_t seed = 0; seed < 2; ++seed) {
        Scene scene{.seed = seed,
                    .fills = {{.count = 1200}, {Shape::disc, 1 + 200 * seed, "negative", 5, 5, 40}}};
        for (const auto& [kind, count] : {std::pair{"eater", 120}, {"pusher", 20}, {"repulsor", 3}})
            for (int i = 0; i < count; ++i) {
                const KeyedRandom random = KeyedRandom(seed).keyed(scene.gizmos.size());
                AnyGizmo& gizmo = scene.gizmos.emplace_back(
                    scene.newGizmo(gizmoKind(kind), random.inUnitSquare() * scene.world.size(),
                                   i % 4 == 3 ? negative : positive));
                if (gizmo.kind().name == "pusher")
                    gizmo.set("angle", 360 * random.fraction());
            }
        expectAgreement(scene);
    }
}

TEST_P(Agreement, InOddWorldsAndWithARangeLargerThanTheWorld) {
    for (const Torus world : {Torus{10000, 7}, {3, 5000}, {1, 1}, {1e6, 1e6}, {997, 331}})
        for (const double range : {0.5, 30.0, 1e6})
            expectAgreement(
                {.world = world, .rules = {.range = range}, .fills = {{.count = 400, .polarity = "mixed"}}});
}

TEST_P(Agreement, WithEverythingInOneCell) {
    for (const double radius : {0.0, 0.5})
        expectAgreement({.fills = {{.shape = Shape::disc,
                                    .count = 4500,
                                    .polarity = "mixed",
                                    .x = 0,
                                    .y = 0,
                                    .radius = radius}}});
}

TEST_P(Agreement, AtEitherEndOfEveryRule) {
    for (const std::string_view law : lawNames())
        for (const Parameter<Rules>& rule : ruleParameters())
            for (const double end : {rule.valid.low, rule.valid.high}) {
                Scene scene{.rules = {.law = lawNamed(law), .inertia = true},
                            .fills = {{.count = 150, .polarity = "mixed"}}};
                rule.write(scene.rules, rule.nearestAllowed(end));
                if (isFor<&Rules::coreStrength>(rule) ||
                    (isFor<&Rules::core>(rule) && end > 0 && law == "tent"))
                    scene.rules.core = 0.9 * scene.rules.range;
                scene.rules.limit = std::min<std::size_t>(scene.rules.limit, 200);
                SCOPED_TRACE(fmt::format("{} = {}", rule.key, end));
                expectAgreement(scene, 1);
                scene.world = {300, 200, 50, end == rule.valid.low};
                scene.walls = randomWalls(TileGrid(scene.world), 2, 0.2);
                expectAgreement(scene, 1);
            }
}

TEST_P(Agreement, WhenTheSearchForPartnersHasToWiden) {
    expectAgreement(
        {.rules = {.annihilation = 1e6},
         .fills = {{.shape = Shape::disc, .count = 700, .x = 0, .y = 0, .radius = 200},
                   {.shape = Shape::disc, .count = 700, .polarity = "negative", .x = 500, .radius = 90}}});
}

RUN_ON(Agreement, fastBackends());

class AgreementAtScale : public Agreement {};

// Software GL ends an invocation's loops after 65,535 turns, silently.
TEST_P(AgreementAtScale, WithMoreOnOneSpotThanALoopMayVisit) {
    const Scene scene{.fills = {{.shape = Shape::disc, .count = 66'000, .x = 800, .y = 450, .radius = 0}}};
    Simulation simulation = start(scene);
    const ExactSample sample(simulation.snapshot(), Workers(0), 2e7);
    const PushError error =
        sample.errorOf(sortedById(simulation.engine().pushes(scene.rules, simulation.plan())));
    EXPECT_LT(error.rms, 0.005);
    EXPECT_LT(error.crowdRms, 0.02);
}

RUN_ON(AgreementAtScale, (std::vector<Backend>{{EngineKind::gpu, Solver::direct},
                                               {EngineKind::gpu, Solver::mesh},
                                               {EngineKind::cpu, Solver::automatic}}));

class AutomaticAgreement : public Agreement {};

TEST_P(AutomaticAgreement, OnLargeRandomScenes) {
    for (std::uint64_t seed = 1001; seed <= 1000 + trials(10); ++seed)
        expectAgreement(randomScene(seed, 30'000), seed % 2 == 0 ? 3 : 0);
}

TEST_P(AutomaticAgreement, OnceAFieldHasSettledUnderASteepOrALongLaw) {
    for (const Rules& rules : {Rules{.law = lawNamed("power"), .range = 20, .falloff = 5},
                               Rules{.law = lawNamed("power"), .range = 45, .falloff = 1}, Rules{.range = 250}})
        expectAgreement({.rules = rules, .fills = {{.count = 5000}}},
                        GetParam().kind == EngineKind::cpu ? 500 : 0);
}

TEST_P(AutomaticAgreement, OnTheCrowdOfOneKnotInAThinField) {
    const Scene scene{.world = {6400, 3600},
                      .fills = {{.count = 20'000}, {.shape = Shape::disc, .count = 250, .radius = 30}}};
    Simulation simulation(scene, choice(), Solver::mesh);
    const std::vector<Particle> particles = sortedById(simulation.engine().particles());
    reference::Pushes pushes;
    pushes.prepare({scene.world}, scene.rules, {});
    const double exact = pushes.on(particles.back(), particles).crowd;
    EXPECT_GT(exact, 1.2);
    EXPECT_NEAR(sortedById(simulation.engine().pushes(scene.rules, simulation.plan())).back().crowd / exact, 1,
                0.02);
}

TEST_P(AutomaticAgreement, InANarrowWorld) {
    expectAgreement({.world = {4000, 90}, .fills = {{.count = 25'000}}}, 2);
}

TEST_P(AutomaticAgreement, OnTheWorkloads) {
    for (const char* name :
         {"screen-20k", "wide-100k", "power-100k", "clump-100k", "busy-100k", "life-100k", "six-100k"})
        expectAgreement(openScene(name), 1);
}

RUN_ON(AutomaticAgreement,
       (std::vector<Backend>{{EngineKind::gpu, Solver::automatic}, {EngineKind::cpu, Solver::automatic}}));

} // namespace

} // namespace manafield::test
