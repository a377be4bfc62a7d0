#include "core/errors.hpp"

#include "io/scene_reader.hpp"
#include "io/scene_writer.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/random_scenes.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace manafield::test {

namespace {

/// The walls of a room of 400 x 300 around a corner of the world, and a fill inside it.
std::string room(double thickness, int count) {
    return fmt::format(
        "wall = [{{x = {0}, y = 10, width = {2}, height = 900}}, {{x = -{0}, y = 10, width = {2}, height = "
        "900}},"
        "{{x = 0, y = {1}, width = 1600, height = {2}}}, {{x = 0, y = {3}, width = 1600, height = {2}}}]\n"
        "fill = [{{shape = 'rect', x = 0, y = 10, width = 400, height = 300, count = {4}}}]\n",
        200 + thickness / 2, 160 + thickness / 2, thickness, -140 - thickness / 2, count);
}

/// The share of the particles within a distance of the room's walls. It fails the test if one is outside.
double shareNearWalls(const Simulation& simulation, double distance) {
    double near = 0;
    for (const Seen& particle : particlesOf(simulation)) {
        const Point gap = Point(200, 150) - glm::abs(Torus().offset({0, 10}, particle.at));
        EXPECT_GT(std::min(gap.x, gap.y), 0);
        near += std::min(gap.x, gap.y) < distance ? 1 : 0;
    }
    return near / static_cast<double>(simulation.state().census.total());
}

class Walled : public BackendTest {};

TEST_P(Walled, AParticleSlidesAlongAWallAndLosesOnlyItsSpeedIntoIt) {
    Simulation simulation =
        start("wall = [{x = 10, y = 450, width = 20, height = 900}]\nfill = [{shape = 'points', points = "
              "[[1595, 100]]}]\n"
              "gizmo = [{kind = 'pusher', x = 1590, y = 100, angle = 53.13010235, speed = 150}]");
    advance(simulation, 30);
    const Seen particle = particlesOf(simulation)[0];
    EXPECT_NEAR(particle.at.x, 1599.92, 0.01);
    EXPECT_NEAR(particle.at.y, 160, 0.01);
    EXPECT_LT(glm::distance(particle.velocity, Point(0, 120)), 0.01);
}

TEST_P(Walled, NothingLeavesADiamondOfDiagonalJointsAcrossACornerAtAnySpeed) {
    for (const double speed : {200.0, 5e3, 1e6, 1e9}) {
        Simulation simulation = start(fmt::format(
            "rules = {{strength = {0}, max_speed = {0}, crowding = false, inertia = {1}, annihilation = 0}}\n"
            "fill = [{{shape = 'disc', x = 10, y = 10, radius = 30, count = 40}}, {{shape = 'points', polarity "
            "= 'negative', points = [[700, 300]]}}]\n"
            "gizmo = [{{kind = 'eater', x = 10, y = 10, speed = {0}, radius = 0}}, {{kind = 'emitter', x = 10, "
            "y = 10, radius = 300, rate = 60}}]",
            speed, speed > 1e3));
        SetWalls diamond;
        for (int i = -5; i <= 5; ++i)
            diamond.tiles.insert(diamond.tiles.end(), {{i, 5 - std::abs(i)}, {i, std::abs(i) - 5}});
        simulation.apply(diamond);
        const TileGrid grid{Torus()};
        const auto inside = [&](Point at) {
            const Tile tile = glm::abs(grid.offset({0, 0}, grid.tileOf(at)));
            return tile.x + tile.y < 5;
        };
        for (int step = 0; step < 15; ++step) {
            simulation.step();
            for (const Seen& particle : particlesOf(simulation))
                ASSERT_EQ(inside(particle.at), particle.polarity == positive) << speed;
            ASSERT_TRUE(inside(simulation.state().scene.gizmos[0]->position())) << speed;
        }
    }
}

TEST_P(Walled, AParticleThatIsPaintedOverLeavesByTheNearestSide) {
    Simulation simulation = start(
        "fill = [{shape = 'points', points = [[530, 450], [595, 100], [625, 100], [602, 130]]}]\n"
        "wall = [{x = 600, y = 450, width = 200, height = 300}, {x = 610, y = 100, width = 20, height = 100}]");
    simulation.step();

    EXPECT_LT(particlesOf(simulation)[3].at.x, 600);
    advance(simulation, 15);
    EXPECT_NEAR(particlesOf(simulation)[0].at.x, 498, 2);
}

TEST_P(Walled, AgreesWithTheReferenceInAMaze) {
    Scene scene = readScene("world = {width = 500, height = 330}\nrules.annihilation = 0\nfill = [{shape = "
                            "'uniform', count = 500}]",
                            "");
    scene.walls = randomWalls(TileGrid(scene.world), 1, 0.25);
    Simulation simulation = start(scene);
    Simulation exact(scene, {EngineKind::reference});
    simulation.step();
    exact.step();
    const std::vector<Seen> found = particlesOf(simulation);
    double squares = 0;
    for (const Seen& right : particlesOf(exact)) {
        EXPECT_FALSE(scene.walls.blocks(TileGrid(scene.world).indexOf(TileGrid(scene.world).tileOf(right.at))));
        squares += std::pow(glm::distance(found[right.id].velocity, right.velocity), 2);
    }
    EXPECT_LT(std::sqrt(squares / 500), 1.5) << "of speeds near 100";
}

TEST_P(Walled, AParticleDeepInSolidRockFindsTheOnlyRoom) {
    Scene scene =
        readScene("world = {width = 400, height = 300}\nfill = [{shape = 'points', points = [[390, 290]]}]\n"
                  "wall = [{x = 200, y = 150, width = 400, height = 300}]",
                  "");
    scene.walls.set(TileGrid(scene.world), std::array{Tile(5, 4)}, false);
    Simulation simulation = start(scene);
    advance(simulation, 200);
    EXPECT_EQ(TileGrid(scene.world).tileOf(particlesOf(simulation)[0].at), Tile(5, 4));
}

RUN_ON(Walled, allBackends());

class Rooms : public testing::TestWithParam<std::tuple<double, int, const char*>> {};

TEST_P(Rooms, AreFilledAndNotLined) {
    const auto [thickness, count, rules] = GetParam();
    Simulation simulation(readScene(room(thickness, count) + rules, ""), {});
    advance(simulation, 400);
    EXPECT_LT(shareNearWalls(simulation, 1), 0.07);
    EXPECT_NEAR(shareNearWalls(simulation, 40), 1 - 320.0 * 220 / (400 * 300), 0.08)
        << "the band's share of the area";
    double speeds = 0;
    for (const Seen& particle : particlesOf(simulation))
        speeds += glm::length(particle.velocity);
    EXPECT_TRUE(speeds / count < 3 || simulation.state().scene.rules.inertia)
        << "and it comes to rest: " << speeds / count;
}

INSTANTIATE_TEST_SUITE_P(
    WithWallsThickAndThin, Rooms,
    testing::Combine(testing::Values(20, 200), testing::Values(300, 4000),
                     testing::Values("", "rules.range = 10", "rules.range = 100", "rules.inertia = true",
                                     "rules = {inertia = true, momentum = 0.95}",
                                     "rules = {law = 'power', strength = 400, range = 5}")));

TEST(Walls, BlockTheTilesWhoseCentresTheyCover) {
    const auto countOf = [](const std::string& wall) {
        return readScene("wall = [{" + wall + "}]", "").walls.count();
    };
    EXPECT_EQ(countOf("x = 800, y = 450, width = 20, height = 20"), 1) << "with centres on both edges";
    EXPECT_EQ(countOf("x = 0, y = 0, width = 50, height = 90"), 2 * 4) << "across a corner";
    EXPECT_EQ(countOf("x = 800, y = 450, width = 19, height = 900"), 0);
    EXPECT_EQ(countOf("x = -1e9, y = 5, width = 1e9, height = 1e9"), 80 * 45);
    EXPECT_EQ(TileGrid({1000, 910, 30}).count(), glm::ivec2(33, 30));
    EXPECT_THAT([&] { countOf("x = 1, y = 1, width = 5"); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("needs 'height'")));
    EXPECT_THAT(
        [] {
            readScene("world = {width = 1e6, height = 1e6}\nwall = [{x = 1, y = 1, width = 50, height = 50}]",
                      "");
        },
        testing::ThrowsMessage<InputError>(testing::HasSubstr("Raise world.tile")));
}

TEST(Walls, SurviveASceneFileAndAResizeWithoutGaps) {
    for (std::uint64_t seed = 0; seed < trials(10); ++seed) {
        Scene scene{.world = randomScene(seed, 100).world};
        scene.world.tile = std::max(scene.world.width, scene.world.height) / 37.3;
        const TileGrid grid(scene.world);
        scene.walls = randomWalls(grid, seed, 0.6);
        const Walls read = readScene(sceneText(scene, {}), "").walls;
        for (std::size_t index = 0; index < grid.total(); ++index)
            ASSERT_EQ(read.blocks(index), scene.walls.blocks(index));
    }
    for (const double width : {333, 1610, 4000}) {
        Simulation simulation(readScene("wall = [{x = 810, y = 0, width = 20, height = 900}]", ""), {});
        simulation.apply(ResizeWorld{{width, 500}});
        const std::vector<TileRect> rects = simulation.state().scene.walls.rects(TileGrid({width, 500}));
        ASSERT_EQ(rects.size(), 1);
        EXPECT_EQ(rects[0].height, 500);
    }
}

} // namespace

} // namespace manafield::test
