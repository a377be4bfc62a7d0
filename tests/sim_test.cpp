#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "io/scene_reader.hpp"
#include "sim/births.hpp"
#include "tests/support/engines.hpp"

#include <numeric>

namespace manafield::test {

namespace {

Simulation simulationOf(std::string_view text) {
    return {readScene(text, "test"), {EngineKind::cpu}};
}

TEST(Torus, WrapsIntoTheWorldAndTakesTheShortestOffset) {
    const Torus world;
    EXPECT_EQ(world.wrap({-1, 1801}), Point(1599, 1));
    EXPECT_EQ(world.wrap({-1e-20, 900}), Point(0, 0));
    EXPECT_EQ(world.offset({1590, 10}, {10, 890}), Point(20, -20));
    for (std::uint64_t key = 0; key < 1000; ++key) {
        const Point point = (KeyedRandom(key).inUnitSquare() - 0.5) * 1e4;
        const Place place = world.placeOf(point);
        EXPECT_LT(world.distance(world.pointOf(place), point), 1e-6);
        EXPECT_EQ(world.placeOf(world.pointOf(place)), place);
        EXPECT_EQ(shared::polarityOfDot(shared::dotOf(place, static_cast<std::uint32_t>(key % 16))), key % 16);
        EXPECT_FALSE(shared::isDeleted(place));
    }
}

TEST(Fills, EachShapeStaysInsideItsOutlineAcrossTheEdges) {
    const auto offsets = [](const std::string& keys) {
        std::vector<Point> all;
        for (const Seen& particle : particlesOf(simulationOf("[[fill]]\ncount = 2000\nx = 0\ny = 0\n" + keys)))
            all.push_back(Torus().offset({0, 0}, particle.at));
        return all;
    };
    int inner = 0;
    for (const Point offset : offsets("shape = 'disc'\nradius = 100")) {
        EXPECT_LE(std::hypot(offset.x, offset.y), 100);
        inner += std::hypot(offset.x, offset.y) < 50 ? 1 : 0;
    }
    EXPECT_NEAR(inner, 500, 60);
    for (const Point offset : offsets("shape = 'ring'\nradius = 100"))
        EXPECT_NEAR(std::hypot(offset.x, offset.y), 100, 5);
    for (const Point offset : offsets("shape = 'rect'\nwidth = 40\nheight = 10"))
        EXPECT_TRUE(std::abs(offset.x) <= 20 && std::abs(offset.y) <= 5);
}

TEST(Fills, AMixedLatticeIsAChessboard) {
    for (const Seen& particle :
         particlesOf(simulationOf("fill = [{shape = 'lattice', count = 144, polarity = 'mixed'}]"))) {
        const glm::ivec2 square(particle.id % 16, particle.id / 16);
        EXPECT_LT(Torus().distance(particle.at, Point(square) * 100.0 + 50.0), 1e-5);
        EXPECT_EQ(particle.polarity == negative, (square.x + square.y) % 2 == 1);
    }
}

TEST(Fills, TheSeedAloneDecidesWhereParticlesFall) {
    const std::string fill = "\nfill = [{shape = 'uniform', count = 50}]";
    const auto particles = [&](const std::string& seed) {
        return simulationOf(seed + fill).engine().particles();
    };
    EXPECT_EQ(particles("seed = 3"), particles("seed = 3"));
    EXPECT_NE(particles("seed = 3"), particles("seed = 4"));
}

TEST(SharingRoom, GivesAllThatFitsAndNobodyTwoMoreThanOneWhoStillWants) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        const KeyedRandom random(seed);
        std::vector<std::size_t> wanted(random.bits() % 7);
        for (std::size_t i = 0; i < wanted.size(); ++i)
            wanted[i] = random.keyed(i).bits() % 12;
        const std::size_t room = random.keyed(99).bits() % 40;
        const std::vector<std::size_t> granted = shareRoom(wanted, room, random);
        EXPECT_EQ(std::reduce(granted.begin(), granted.end()),
                  std::min(room, std::reduce(wanted.begin(), wanted.end())));
        for (std::size_t i = 0; i < wanted.size(); ++i)
            EXPECT_TRUE(granted[i] == wanted[i] ||
                        (granted[i] < wanted[i] && granted[i] + 1 >= std::ranges::max(granted)));
    }
}

TEST(Edits, ARefusedEditChangesNothing) {
    Simulation simulation(openScene("playground"), {EngineKind::cpu});
    const std::uint64_t before = simulation.snapshot().hash();
    AnyGizmo lost(gizmoKind("deleter"));
    lost->x = std::numeric_limits<double>::quiet_NaN();
    for (const Command& edit : std::vector<Command>{SetRule{"range", 0.0}, SetRule{"rnage", 1.0},
                                                    AddGizmo{lost}, AddParticles{{.count = mostParticles}},
                                                    ChangeGrain{1e6}, LoadScene{{.world = {0, 1}}}}) {
        EXPECT_THROW(simulation.apply(edit), InputError);
        EXPECT_EQ(simulation.snapshot().hash(), before);
    }
}

TEST(Edits, RestartKeepsRulesAndGizmosAndRepeatsTheRun) {
    Simulation fresh(openScene("eaters", std::vector<std::string>{"rules.range=20"}), {EngineKind::cpu});
    Simulation restarted(openScene("eaters"), {EngineKind::cpu});
    advance(restarted, 7);
    restarted.apply(SetRule{"range", 20.0});
    restarted.apply(Restart{});
    advance(fresh, 5);
    advance(restarted, 5);
    EXPECT_EQ(restarted.snapshot().hash(), fresh.snapshot().hash());
}

TEST(Edits, AFinerGrainScalesCountsAndSpreadsAtTheSamePace) {
    const std::string scene = "rules.strength = 20\nfill = [{shape = 'disc', count = 2000, radius = 100}]\n"
                              "gizmo = [{kind = 'emitter', x = 800, y = 450}]";
    Simulation coarse = simulationOf(scene);
    Simulation fine = simulationOf(scene);
    fine.apply(ChangeGrain{4});
    const Scene& scaled = fine.state().scene;
    EXPECT_EQ(fine.state().census.total(), 8000);
    EXPECT_EQ(scaled.rules, (Rules{.strength = 5, .coreStrength = 15, .annihilation = 2, .limit = 20000}));
    EXPECT_EQ(scaled.gizmos.at(0).get("rate"), 120);
    EXPECT_EQ(scaled.newGizmo(gizmoKind("eater"), {0, 0}).get("target"), 160);
    const auto meanRadius = [](Simulation& simulation) {
        advance(simulation, 120);
        double sum = 0;
        for (const Seen& particle : particlesOf(simulation))
            sum += Torus().distance(particle.at, {800, 450});
        return sum / static_cast<double>(simulation.state().census.total());
    };
    EXPECT_NEAR(meanRadius(fine) / meanRadius(coarse), 1, 0.02);
}

TEST(Planning, AutoFollowsTheSceneAsItSpreads) {
    Simulation simulation = simulationOf("fill = [{shape = 'disc', count = 20000, radius = 40}]");
    const Plan clumped = simulation.plan();
    advance(simulation, 300);
    EXPECT_EQ(clumped.solver, Solver::mesh);
    EXPECT_GT(simulation.plan().cutoff, 2 * clumped.cutoff);
    EXPECT_EQ(simulationOf("fill = [{shape = 'uniform', count = 20}]").plan().solver, Solver::direct);
    EXPECT_EQ(simulationOf("rules.range = 3\nfill = [{shape = 'uniform', count = 3000}]").plan().solver,
              Solver::cells);
}

TEST(Planning, ANarrowWorldGetsAMeshThatIsFinerAcrossInsteadOfALongCutoff) {
    const Plan plan =
        simulationOf("world = {width = 16000, height = 90}\nfill = [{shape = 'uniform', count = 1e5}]").plan();
    EXPECT_GT(plan.mesh.y / 90.0, 2 * plan.mesh.x / 16000.0);
    EXPECT_LT(plan.cutoff, 45);
}

TEST(Planning, TheCutoffFollowsTheTolerance) {
    Simulation simulation(openScene("screen-1200"), {EngineKind::cpu}, Solver::cells);
    EXPECT_NEAR(simulation.plan().cutoff / 30, 9, 0.25);
    simulation.apply(SetRule{"tolerance", 1e-4});
    EXPECT_NEAR(simulation.plan().cutoff / 30, 11.25, 0.3);
}

TEST(Planning, StrengthCostsNoNewPlanAndCrowdingBeginsWhereTheRulesSay) {
    Simulation simulation(openScene("screen-20k"), {EngineKind::cpu});
    const Plan before = simulation.plan();
    simulation.apply(SetRule{"strength", 1.0});
    EXPECT_EQ(simulation.plan(), before);
    EXPECT_NEAR(crowdingStrength(Rules(), Torus(), 15279), 60, 0.1); // timestep pi strength range density = 1
}

} // namespace

} // namespace manafield::test
