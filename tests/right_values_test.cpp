// Values known in closed form or by hand. They are the check on the reference engine too.
#include "io/scene_reader.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/random_scenes.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace manafield::test {

namespace {

using testing::ElementsAre;

constexpr double tolerance = 0.001;

Scene sceneOf(std::vector<Point> points, const char* polarity = "positive", const Rules& rules = {}) {
    return {.rules = rules, .fills = {Fill::ofPoints(std::move(points), polarity)}};
}

double gap(const Simulation& simulation) {
    const std::vector<Seen> pair = particlesOf(simulation);
    return simulation.state().scene.world.distance(pair.at(0).at, pair.at(1).at);
}

double evenness(const Simulation& simulation) {
    const Torus& world = simulation.state().scene.world;
    const std::vector<Particle> particles = simulation.engine().particles();
    double sum = 0;
    for (const Particle& particle : particles) {
        float nearest = 1e30f;
        for (const Particle& other : particles)
            if (other.id != particle.id)
                nearest = std::min(nearest,
                                   shared::distanceSquaredBetween(particle.place, other.place, world.unit()));
        sum += std::sqrt(nearest);
    }
    const auto count = static_cast<double>(particles.size());
    return sum / count * 2 * std::sqrt(count / world.area());
}

class RightValues : public BackendTest {};

TEST_P(RightValues, ALikePairPartsAlsoAcrossAnEdgeOrACorner) {
    for (const auto& pair : {std::vector<Point>{{100, 100}, {130, 100}},
                             {{1590, 450}, {20, 450}},
                             {{700, 885}, {700, 15}},
                             {{1591, 888}, {9, 12}}}) {
        Simulation simulation = start(sceneOf(pair));
        simulation.step();
        const Point away = Torus().offset(pair[0], pair[1]) / 30.0;
        const std::vector<Seen> seen = particlesOf(simulation);
        EXPECT_LT(glm::distance(seen[0].velocity, -22.0728 * away), 22.0728 * tolerance);
        EXPECT_LT(glm::distance(seen[1].velocity, 22.0728 * away), 22.0728 * tolerance);
        EXPECT_NEAR(gap(simulation), 30.7358, 0.7358 * tolerance);
    }
}

TEST_P(RightValues, AnOppositePairCloses) {
    Simulation simulation = start(sceneOf({{100, 100}, {130, 100}}, "mixed"));
    simulation.step();
    EXPECT_NEAR(gap(simulation), 29.2642, 0.7358 * tolerance);
}

TEST_P(RightValues, AttractionScalesThePull) {
    Simulation simulation = start(sceneOf({{100, 100}, {130, 100}}, "mixed", {.attraction = 0.25}));
    simulation.step();
    EXPECT_NEAR(particlesOf(simulation)[0].velocity.x, 22.0728 / 4, 6 * tolerance);
}

TEST_P(RightValues, ALikePairAfterTenSeconds) {
    Simulation simulation = start(sceneOf({{100, 100}, {130, 100}}));
    advance(simulation, 600);
    EXPECT_NEAR(gap(simulation), 112.703, GetParam().solver == Solver::direct ? 0.001 : 30 * tolerance);
}

TEST_P(RightValues, ThePowerLawFallsOffBeyondItsRangeAndIsFlatInside) {
    for (const auto& [distance, falloff, speed] :
         {std::tuple{50.0, 2.0, 4.0}, {20.0, 1.5, 50.0}, {3.0, 2.0, 400.0}}) {
        const Rules rules{.law = lawNamed("power"),
                          .strength = 400,
                          .range = 5,
                          .falloff = falloff,
                          .maxSpeed = 1000,
                          .crowding = false};
        Simulation simulation = start(sceneOf({{100, 100}, {100 + distance, 100}}, "positive", rules));
        simulation.step();
        EXPECT_NEAR(particlesOf(simulation)[1].velocity.x, speed, speed * tolerance);
    }
}

TEST_P(RightValues, OnlyMutualNearestOppositesAnnihilate) {
    Simulation simulation = start(R"(fill = [{shape = "points", points = [[100, 100]]},
        {shape = "points", polarity = "negative", points = [[103, 100], [98, 100]]}])");
    simulation.step();
    EXPECT_THAT(idsOf(simulation), ElementsAre(1));
    EXPECT_EQ(simulation.state().removed, (Ledger{{"annihilation", 2}}));
}

TEST_P(RightValues, AnAnnihilationTieGoesToTheLowerIdEvenPastTwoToThe32) {
    for (const std::uint64_t firstId : {std::uint64_t{0}, (std::uint64_t{1} << 32U) - 2}) {
        Simulation simulation = start("world = {width = 1024, height = 1024}");
        Snapshot snapshot = simulation.snapshot();
        snapshot.state.nextParticleId = firstId;
        simulation.restore(snapshot);
        simulation.apply(AddParticles{Fill::ofPoints({{0, 0}}, "positive")});
        simulation.apply(AddParticles{Fill::ofPoints({{1022, 0}, {2, 0}, {0, 2}}, "negative")});
        simulation.step();
        EXPECT_THAT(idsOf(simulation), ElementsAre(firstId + 2, firstId + 3));
    }
}

TEST_P(RightValues, AnnihilationStopsShortOfItsDistanceAndIsOffAtZero) {
    for (const auto& [distance, left] : {std::pair{4.0, 2U}, {4.01, 0U}, {0.0, 2U}}) {
        Scene scene = sceneOf({{8, 8}, {12, 8}}, "mixed", {.annihilation = distance});
        scene.world = {1024, 1024};
        Simulation simulation = start(scene);
        simulation.step();
        EXPECT_EQ(simulation.state().census.total(), left) << distance;
    }
}

TEST_P(RightValues, InertiaMakesThePushAnAcceleration) {
    Simulation simulation = start(sceneOf({{100, 100}, {130, 100}}, "positive", {.inertia = true}));
    simulation.step();
    EXPECT_NEAR(particlesOf(simulation)[1].velocity.x, 0.18394, 0.18394 * tolerance);
    simulation.apply(SetRule{"strength", 0.0});
    simulation.apply(SetRule{"momentum", 0.5});
    simulation.step();
    EXPECT_NEAR(particlesOf(simulation)[1].velocity.x, 0.09197, 0.09197 * tolerance);
    simulation.apply(SetRule{"inertia", 0.0});
    simulation.step();
    EXPECT_EQ(particlesOf(simulation)[1].velocity.x, 0);
}

TEST_P(RightValues, CrowdingCapsThePushAndMaxSpeedTheMotion) {
    // A pair's crowd is timestep / 2 * f / range, so a crowded pair moves at 2 * range / timestep.
    for (const auto& [crowding, most, speed] :
         {std::tuple{true, 1e6, 3600.0}, {false, 1e6, 1e5 / std::numbers::e}, {true, 200.0, 200.0}}) {
        Simulation simulation = start(sceneOf({{100, 100}, {130, 100}}, "positive",
                                              {.strength = 1e5, .maxSpeed = most, .crowding = crowding}));
        simulation.step();
        EXPECT_NEAR(particlesOf(simulation)[1].velocity.x, speed, speed * 20 * tolerance);
    }
}

TEST_P(RightValues, ThePushFadesBeforeHalfAWorld) {
    for (const auto& [distance, share] : {std::pair{700.0, 1.0}, {760.0, 0.5}, {800.0, 0.0}}) {
        Simulation simulation = start(sceneOf({{0, 100}, {distance, 100}}, "positive", {.range = 1000}));
        simulation.step();
        EXPECT_NEAR(particlesOf(simulation)[1].velocity.x, share * 60 * std::exp(-distance / 1000),
                    30 * 5 * tolerance);
    }
}

TEST_P(RightValues, AnAttractorPullsAcrossTheEdgeAndFadesInItsCore) {
    for (const auto& [x, falloff, speed] :
         {std::tuple{1550.0, 1.0, 80.0}, {1550.0, 1.5, 8.0}, {47.0, 1.0, 8000.0 * 3 / 225}, {50.0, 1.0, 0.0}}) {
        Simulation simulation =
            start(fmt::format(R"(gizmo = [{{kind = "attractor", x = 50, y = 300, falloff = {}}}]
            fill = [{{shape = "points", polarity = "negative", points = [[{}, 300]]}}])",
                              falloff, x));
        simulation.step();
        EXPECT_LT(glm::distance(particlesOf(simulation)[0].velocity, Point(speed, 0)), 1e-3) << x;
    }
}

RUN_ON(RightValues, allBackends());

class Settling : public BackendTest {};

TEST_P(Settling, ARingSpreadsOutEvenly) {
    Simulation simulation = start(R"(fill = [{shape = "ring", count = 1000, radius = 405}])");
    advance(simulation, 1800);
    EXPECT_GE(evenness(simulation), 1.9);
}

TEST_P(Settling, ALongRangeStillSpreadsEvenly) {
    Simulation simulation = start("rules.range = 150\nfill = [{shape = 'uniform', count = 500}]");
    advance(simulation, 1200);
    EXPECT_GE(evenness(simulation), 1.85);
}

RUN_ON(Settling, mainBackends());

class DenseSettling : public BackendTest {};

TEST_P(DenseSettling, CrowdingBringsAStiffFieldToRest) {
    Simulation simulation = start("rules.strength = 6000\nfill = [{shape = 'uniform', count = 10000}]");
    advance(simulation, 400);
    double speeds = 0;
    for (const Seen& particle : particlesOf(simulation))
        speeds += glm::length(particle.velocity);
    EXPECT_LT(speeds / 10000, 2);
    EXPECT_GE(evenness(simulation), 1.9);
}

RUN_ON(DenseSettling, (std::vector<Backend>{{EngineKind::cpu, Solver::cells},
                                            {EngineKind::cpu, Solver::mesh},
                                            {EngineKind::gpu, Solver::mesh}}));

TEST(Theory, AWaveInALatticeDecaysAtTheLinearRate) {
    constexpr double k = 2 * std::numbers::pi / 400;
    std::vector<Point> points;
    for (int row = 0; row < 90; ++row)
        for (int column = 0; column < 160; ++column)
            points.emplace_back(10 * column + 0.01 * std::sin(k * 10 * column), 10 * row);
    Simulation simulation(sceneOf(points), {EngineKind::reference});
    simulation.step();
    double along = 0;
    double squares = 0;
    for (const Seen& particle : particlesOf(simulation)) {
        const double displacement = 0.01 * std::sin(k * 10 * static_cast<double>(particle.id % 160));
        along += particle.velocity.x * displacement;
        squares += displacement * displacement;
    }
    const double rate =
        0.01 * 2 * std::numbers::pi * 60 * std::pow(30, 3) * k * k / std::pow(1 + k * k * 900, 1.5);
    EXPECT_NEAR(rate, 18.6, 0.05);
    EXPECT_NEAR(-along / squares, rate, 0.01 * rate);
}

} // namespace

} // namespace manafield::test
