// Nothing acts through a wall or across an edge, and fields among walls come to rest.
#include "check/verify.hpp"
#include "core/eye.hpp"
#include "io/catalogue.hpp"
#include "io/scene_reader.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/random_scenes.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <set>

namespace manafield::test {

namespace {

constexpr std::array sides{Direction::right, Direction::down, Direction::left, Direction::up};

/// The tiles of a room around tile 40, 22, by their offsets from it.
bool inRoom(std::string_view shape, Tile tile) {
    const double distance = glm::length(Point(tile));
    if (shape == "square")
        return std::max(std::abs(tile.x), std::abs(tile.y)) < 8;
    if (shape == "diamond")
        return std::abs(tile.x) + std::abs(tile.y) < 10;
    if (shape == "pillared")
        return std::max(std::abs(tile.x), std::abs(tile.y)) < 7 && (tile.x % 2 == 0 || tile.y % 2 == 0);
    const double rough = KeyedRandom(std::bit_cast<std::uint64_t>(tile)).fraction() +
                         1.5 * std::sin(5 * std::atan2(tile.y, tile.x));
    return distance < (shape == "round" ? 8.5 : 7 + rough);
}

/// With a wall one tile thick, whose slopes are diagonal joints.
Scene roomOf(std::string_view shape, const std::string& text) {
    Scene scene = readScene(text, "");
    const TileGrid grid(scene.world);
    std::vector<Tile> walls;
    for (std::size_t index = 0; index < grid.total(); ++index) {
        const Tile tile = grid.tileAt(index) - Tile(40, 22);
        if (!inRoom(shape, tile) && std::any_of(sides.begin(), sides.end(), [&](Direction side) {
                return inRoom(shape, tile + stepOf(side));
            }))
            walls.push_back(grid.tileAt(index));
    }
    scene.walls.set(grid, walls, true);
    return scene;
}

std::string discInRoom(int count) {
    return fmt::format("{{shape = 'disc', x = 810, y = 450, radius = 80, count = {}}}", count);
}

class Sealed : public BackendTest {};

TEST_P(Sealed, APairNeitherPushesNorMeetsThroughAWallAJointOrAnEdge) {
    const std::string pair =
        "fill = [{{shape = 'points', polarity = 'mixed', points = [{}]}}]\nrules.annihilation = 50\n{}";
    for (const auto& [points, obstacle] : std::initializer_list<std::pair<const char*, const char*>>{
             {"[599, 110], [621, 110]", "wall = [{x = 610, y = 110, width = 20, height = 20}]"},
             {"[1599, 110], [21, 110]", "wall = [{x = 10, y = 110, width = 20, height = 20}]"},
             {"[619.9, 120.1], [620.1, 119.9]", "wall = [{x = 610, y = 110, width = 20, height = 20}, {x = "
                                                "630, y = 130, width = 20, height = 20}]"},
             {"[0, 110], [1600, 110]", "world.wrap = false"},
             {"[1, 1], [1599, 899]", "world.wrap = false"}}) {
        Simulation simulation = start(fmt::format(fmt::runtime(pair), points, obstacle));
        simulation.step();
        ASSERT_EQ(simulation.state().census.total(), 2) << points;
        for (const Seen& particle : particlesOf(simulation))
            EXPECT_LT(glm::length(particle.velocity), 0.02) << points;
    }
}

TEST_P(Sealed, AParticleMeetsTheNearestThatItSees) {
    Simulation simulation =
        start("rules.annihilation = 50\nwall = [{x = 610, y = 110, width = 20, height = 20}]\n"
              "fill = [{shape = 'points', points = [[599, 110]]},"
              "{shape = 'points', polarity = 'negative', points = [[621, 110], [560, 110]]}]");
    simulation.step();
    EXPECT_THAT(idsOf(simulation), testing::ElementsAre(1));
}

TEST_P(Sealed, APairThatCutsACornerKeepsAShareOfItsPush) {
    // The line passes through 7.07 of a pillar's units, so 1 - 7.07 / 19.6 of the push is left. A wall adds
    // nothing to a pull.
    Simulation simulation = start("wall = [{x = 610, y = 110, width = 20, height = 20}]\n"
                                  "[[polarity]]\nname = 'a'\npush = {a = -1}\n[[fill]]\nshape = "
                                  "'points'\npoints = [[590, 115], [615, 90]]");
    simulation.apply(UseSolver{Solver::direct});
    simulation.step();
    EXPECT_NEAR(glm::length(particlesOf(simulation)[0].velocity),
                60 * std::exp(-std::hypot(25, 25) / 30) * (1 - std::hypot(5, 5) / 19.6), 0.02);
}

TEST_P(Sealed, NoGizmoReachesIntoARoomUnlessItMayGoThroughWalls) {
    for (const char* gizmo :
         {"kind = 'attractor'", "kind = 'repulsor'", "kind = 'pusher', length = 900",
          "kind = 'deleter', radius = 400", "kind = 'caster', radius = 400",
          "kind = 'drain', radius = 400, rate = 600", "kind = 'eater', prey = 'all', radius = 400",
          "kind = 'emitter', radius = 400, rate = 6000"})
        for (const bool through : {false, true}) {
            const auto roomAfter = [&](const std::string& gizmos) {
                Simulation simulation =
                    start(roomOf("diamond", fmt::format("rules.strength = 0\nfill = [{}]\ngizmo = [{}]",
                                                        discInRoom(20), gizmos)));
                advance(simulation, 2);
                std::vector<Point> points;
                for (const Seen& particle : particlesOf(simulation))
                    if (inRoom("diamond", TileGrid(Torus()).tileOf(particle.at) - Tile(40, 22)))
                        points.push_back(particle.at);
                return points;
            };
            // On the corner of a joint, from where a careless line would slip in.
            EXPECT_EQ(roomAfter(fmt::format("{{{}, x = 920, y = 540, through_walls = {}}}", gizmo, through)) !=
                          roomAfter(""),
                      through)
                << gizmo;
        }
}

TEST_P(Sealed, ThousandsOfGizmosAllLookPastTheWalls) {
    // Each line of sight is a loop, and software GL silently ends a shader's loops after 65,535 turns.
    std::string gizmos;
    for (int i = 0; i < 3000; ++i)
        gizmos += "{kind = 'attractor', x = 1090, y = 450, strength = 1},"
                  "{kind = 'deleter', x = 1100, y = 620, radius = 800},"
                  "{kind = 'drain', x = 1100, y = 620, radius = 800, rate = 60},";
    Simulation simulation = start(
        fmt::format("rules.strength = 0\nfill = [{{shape = 'points', points = [[390, 450], [390, 300]]}}]\n"
                    "wall = [{{x = 1100, y = 590, width = 200, height = 20}}, {{x = 990, y = 640, width = 20, "
                    "height = 120}}]\n"
                    "gizmo = [{} {{kind = 'drain', x = 390, y = 290, radius = 50, rate = 60}}]",
                    gizmos));
    simulation.step();
    ASSERT_THAT(idsOf(simulation), testing::ElementsAre(0));
    EXPECT_NEAR(particlesOf(simulation)[0].velocity.x, 3000.0 / 700, 1e-3);
}

TEST_P(Sealed, BetweenEdgesAGizmoReachesAcrossTheWholeWorldAndNeverRoundIt) {
    Simulation simulation = start(
        "world.wrap = false\nfill = [{shape = 'points', points = [[1590, 450]]}]\n"
        "gizmo = [{kind = 'attractor', x = 10, y = 450}, {kind = 'deleter', x = 0, y = 450, through_walls = "
        "true},"
        "{kind = 'probe', x = 10, y = 450, radius = 1585}, {kind = 'eater', x = 200, y = 450, prey = 'all'}]");
    simulation.step();
    EXPECT_NEAR(particlesOf(simulation).at(0).velocity.x, -8000.0 / 1580, 1e-3);
    EXPECT_EQ(simulation.state().scene.at(2).get("count"), 1);
    EXPECT_NEAR(simulation.state().scene.at(3)->x, 202, 1e-3);
}

TEST_P(Sealed, NothingLeavesByAnEdgeEvenInAWorldOfOneTile) {
    for (const int tile : {20, 5000}) {
        Simulation simulation = start(fmt::format("world = {{wrap = false, tile = {}}}\nrules.max_speed = 1e6\n"
                                                  "fill = [{{shape = 'points', points = [[1500, 100]]}}]\n"
                                                  "gizmo = [{{kind = 'pusher', x = 800, y = 450, angle = -45, "
                                                  "length = 4000, width = 4000, speed = 2e4}}]",
                                                  tile));
        advance(simulation, 3);
        EXPECT_LT(glm::distance(particlesOf(simulation)[0].at, Point(1600, 0)), tile == 20 ? 0.2 : 8);
    }
}

TEST_P(Sealed, AnEaterHuntsWhatItSeesAndLeavesAWallThatCoversIt) {
    const std::string scene = "rules.strength = 0\nwall = [{{x = 610, y = 450, width = 20, height = 400}}]\n"
                              "fill = [{{shape = 'points', points = [{}]}}]\ngizmo = [{{kind = 'eater', prey = "
                              "'all', radius = 1, x = {}, y = 450}}]";
    for (const auto& [points, from, to] :
         {std::tuple{"[630, 450]", 590, 590}, {"[630, 450], [100, 450]", 590, 570}, {"[700, 450]", 610, 630}}) {
        Simulation simulation = start(fmt::format(fmt::runtime(scene), points, from));
        advance(simulation, 10);
        EXPECT_NEAR(simulation.state().scene.at(0)->x, to, 0.01) << points;
    }
}

TEST_P(Sealed, AnEaterThatMayGoThroughWallsDoes) {
    Simulation simulation =
        start("wall = [{x = 610, y = 450, width = 20, height = 400}]\nfill = [{shape = 'points', points = "
              "[[900, 450]]}]\n"
              "gizmo = [{kind = 'eater', prey = 'all', x = 590, y = 450, through_walls = true}]");
    advance(simulation, 20);
    EXPECT_NEAR(simulation.state().scene.at(0)->x, 630, 0.01);
}

RUN_ON(Sealed, allBackends());

class AmongWalls : public BackendTest {};

TEST_P(AmongWalls, EveryStageAgreesWithTheReferenceInMazesThinAndDense) {
    for (std::uint64_t seed = 0; seed < trials(6); ++seed) {
        constexpr std::array rules{"",
                                   "range = 8",
                                   "range = 90",
                                   "law = 'power', range = 10",
                                   "law = 'tent', range = 50, core = 15",
                                   "core = 6"};
        Scene scene = readScene(
            fmt::format("seed = {}\nworld = {{width = 430, height = 350, wrap = {}}}\nrules = {{{}}}\n"
                        "fill = [{{shape = 'uniform', count = {}, polarity = '{}'}}]",
                        seed, seed % 4 < 2, rules.at(seed % rules.size()), seed % 5 < 3 ? 2500 : 200,
                        seed % 7 % 2 == 0 ? "positive" : "mixed"),
            "");
        scene.walls = randomWalls(TileGrid(scene.world), seed, 0.04 * static_cast<double>(seed % 7));
        Simulation simulation = start(scene);
        advance(simulation, 2);
        const Workers workers(0);
        const Plan plan = simulation.keptPlan();
        const std::optional<Miss> miss =
            Verifier(simulation.snapshot(), workers, 5e5).check(simulation.engine(), plan).miss;
        EXPECT_FALSE(miss) << "seed " << seed << ": " << miss.value_or(Miss()).stage << ": "
                           << miss.value_or(Miss()).detail;
    }
}

TEST_P(AmongWalls, ARunGoesOnAlikeHoweverItsWallsCameToBe) {
    for (const int count : {300, 6000}) {
        Scene scene = readScene(fmt::format("world = {{width = 1000, height = 500}}\nrules.range = 12\nfill = "
                                            "[{{shape = 'rect', x = 300, width = 400, count = {}}}]",
                                            count),
                                "");
        scene.walls = randomWalls(TileGrid(scene.world), 3, 0.1);
        Simulation painted = start(scene);
        for (int door = 0; door < 3; ++door) {
            painted.step();
            painted.apply(SetWalls{{{15 + door, 15}, {16, 16 - door}, {7 * door, 0}}, door != 1});
        }
        Simulation fresh(Restore{std::make_shared<const Snapshot>(painted.snapshot())}, choice());
        advance(painted, 2);
        advance(fresh, 2);
        EXPECT_EQ(painted.snapshot().hash(), fresh.snapshot().hash()) << count;
    }
}

TEST_P(AmongWalls, AParticleThatIsPaintedOverNeitherPushesNorIsPushed) {
    Simulation simulation = start("fill = [{shape = 'points', points = [[601, 110], [595, 110]]}]\nwall = [{x "
                                  "= 610, y = 110, width = 20, height = 20}]");
    for (const Push& push : simulation.engine().pushes(simulation.state().scene.rules, simulation.keptPlan()))
        EXPECT_LT(glm::length(push.push), 0.01);
}

RUN_ON(AmongWalls, mainBackends());

class RoomOfAnyShape : public testing::TestWithParam<std::tuple<const char*, double, int>> {};

TEST_P(RoomOfAnyShape, IsFilledAndComesToRest) {
    const auto [shape, range, count] = GetParam();
    Simulation simulation(roomOf(shape, fmt::format("rules.range = {}\nfill = [{}]", range, discInRoom(count))),
                          {});
    advance(simulation, count > 1000 ? 300 : 900);
    const TileGrid grid{Torus()};
    double atWalls = 0;
    double speeds = 0;
    std::set<std::pair<double, double>> points;
    for (const Seen& particle : particlesOf(simulation)) {
        EXPECT_TRUE(inRoom(shape, grid.tileOf(particle.at) - Tile(40, 22)));
        atWalls += std::any_of(sides.begin(), sides.end(),
                               [&](Direction side) {
                                   return simulation.state().scene.walls.blocks(
                                       grid, grid.tileOf(particle.at + Point(stepOf(side))));
                               })
                       ? 1
                       : 0;
        speeds += glm::length(particle.velocity);
        points.emplace(particle.at.x, particle.at.y);
    }
    EXPECT_LT(atWalls / count, std::string_view(shape) == "pillared" && range > 40 ? 0.1 : 0.05);
    EXPECT_LT(speeds / count, 3);
    EXPECT_EQ(points.size(), count);
}

INSTANTIATE_TEST_SUITE_P(FromAThirdOfATileToFive, RoomOfAnyShape,
                         testing::Combine(testing::Values("square", "diamond", "round", "ragged"),
                                          testing::Values(6.7, 30, 100), testing::Values(120, 400, 2500)));
INSTANTIATE_TEST_SUITE_P(WithAPillarOnEveryOtherTile, RoomOfAnyShape,
                         testing::Combine(testing::Values("pillared"), testing::Values(30, 100),
                                          testing::Values(120, 400)));

TEST(SealedRoom, KeepsItsCountAndItsMiddleBesideACrowdTenTimesAsDense) {
    for (const double range : {6.7, 30.0, 100.0}) {
        Simulation simulation(
            roomOf("diamond", fmt::format("rules.range = {}\nfill = [{}]", range, discInRoom(200))), {});
        const auto middle = [&] {
            Point sum(0);
            for (const Seen& particle : particlesOf(simulation))
                sum += particle.id < 200 ? particle.at : Point(0);
            return sum / 200.0;
        };
        advance(simulation, 900);
        const Point before = middle();
        simulation.apply(
            AddParticles{{.shape = Shape::disc, .count = 4000, .x = 1020, .y = 240, .radius = 250}, true});
        advance(simulation, 120);
        EXPECT_LT(glm::distance(middle(), before), 3.8) << range;
        for (const Seen& particle : particlesOf(simulation))
            ASSERT_EQ(inRoom("diamond", TileGrid(Torus()).tileOf(particle.at) - Tile(40, 22)),
                      particle.id < 200)
                << "the brush stays outside";
    }
}

TEST(Pillars, PaintedOverADenseFieldDoNotForceEveryPairToBeSummed) {
    Simulation simulation(
        readScene("world = {width = 600, height = 500}\nfill = [{shape = 'uniform', count = 20000}]", ""), {});
    SetWalls pillars;
    for (const std::size_t index : randomWalls(TileGrid({600, 500}), 1, 0.2).differencesFrom({}))
        pillars.tiles.push_back(TileGrid({600, 500}).tileAt(index));
    simulation.apply(pillars);
    for (int step = 0; step < 8; ++step) {
        simulation.step();
        EXPECT_LT(simulation.plan().sight.cutoff, 50);
    }
}

TEST(Doorway, OneTileWideEvensOutTwoRooms) {
    for (const auto& [range, count, steps] : {std::tuple{30, 400, 9000}, {100, 100, 3000}, {15, 2000, 6000}}) {
        Simulation simulation(
            readScene(fmt::format("world = {{width = 500, height = 220, wrap = false}}\nrules.range = {}\n"
                                  "fill = [{{shape = 'rect', x = 120, width = 240, count = {}}}]\n"
                                  "wall = [{{x = 250, y = 50, width = 20, height = 100}}, {{x = 250, y = 170, "
                                  "width = 20, height = 100}}]",
                                  range, count),
                      ""),
            {});
        advance(simulation, steps);
        EXPECT_NEAR(simulation.engine().patches({{2, 1}}).count(1, 0), count / 2.0, 0.025 * count) << range;
    }
}

TEST(Views, OfAHalfPlaneAndOfACornerAreTheClosedForms) {
    for (const char* text : {"world.wrap = false", "wall = [{x = -100, y = 0, width = 200, height = 900}, {x = "
                                                   "0, y = -100, width = 1600, height = 200}]"}) {
        const Scene scene = readScene(text, "");
        WallViews views;
        views.follow(WallMap::of(scene.world, scene.walls), scene.rules);
        views.wantAll();
        views.prepare(Workers(1));
        const glm::vec3 atFace = views.at(scene.world.placeOf({0.01, 350}));
        EXPECT_LT(glm::distance(Point(atFace), Point(1 / std::numbers::pi, 0)), 0.003);
        EXPECT_NEAR(atFace.z, 0.5, 0.003);
        EXPECT_LT(glm::distance(glm::dvec3(views.at(scene.world.placeOf({0.01, 0.01}))),
                                glm::dvec3(0.5 / std::numbers::pi, 0.5 / std::numbers::pi, 0.25)),
                  0.003);
        EXPECT_FALSE(views.besideWalls(scene.world.placeOf({700, 350})));
    }
}

TEST(Eye, SeesWhatAWalkThroughTheTilesSees) {
    for (std::uint64_t seed = 0; seed < trials(20); ++seed) {
        const Torus world{300 + 70.0 * static_cast<double>(seed % 20), 700, 21, seed % 3 != 0};
        const reference::Ground ground{
            world, WallMap::of(world, randomWalls(TileGrid(world), seed, seed % 2 == 0 ? 0.02 : 0.3))};
        int differing = 0;
        int seen = 0;
        for (std::uint64_t i = 0; i < 2000; ++i) {
            const KeyedRandom random = KeyedRandom(seed).keyed(i);
            const Place from = world.placeOf(random.inUnitSquare() * world.size());
            const Place to =
                world.placeOf(world.pointOf(from) + random.keyed(9).inRing(0, i % 2 == 0 ? 40 : 600));
            const Point offset = world.offset(world.pointOf(from), world.pointOf(to));
            const bool sees = Eye(ground.map.get(), from, glm::length(offset) + 1).sees(to);
            seen += sees ? 1 : 0;
            differing +=
                sees != (reference::chordOf(ground, from, offset) < double{shared::grazingChord}) ? 1 : 0;
        }
        EXPECT_EQ(differing, 0) << seed;
        EXPECT_THAT(seen, testing::AllOf(testing::Gt(200), testing::Lt(1900)));
    }
}

TEST(Edges, CutWallsAndFillsShortAndKillASnake) {
    Simulation simulation(readScene("world.wrap = false\nwall = [{x = 0, y = 900, width = 80, height = 80}]\n"
                                    "fill = [{shape = 'disc', x = 0, y = 0, radius = 100, count = 300}]\n"
                                    "gizmo = [{kind = 'snake', player = true, x = 1570, y = 450, pace = 60}]",
                                    ""),
                          {});
    simulation.apply(SetWalls{{{-1, 5}, {80, 5}}, true});
    EXPECT_EQ(simulation.state().scene.walls.count(), 4);
    for (const Seen& particle : particlesOf(simulation))
        EXPECT_THAT(glm::length(particle.at), testing::AllOf(testing::Lt(100), testing::Gt(0)));
    simulation.apply(Steer{0, 0});
    advance(simulation, 4);
    EXPECT_EQ(simulation.state().scene.at(0).get("alive"), 0);
}

TEST(Spawning, FillsWhatIsInSightWithoutLiningTheWallsAndNothingFromInsideOne) {
    Simulation simulation(
        roomOf("square",
               "rules.strength = 0\ngizmo = [{kind = 'emitter', x = 810, y = 450, radius = 3000, rate = 30000},"
               "{kind = 'emitter', x = 970, y = 450, radius = 100, rate = 600}]"),
        {});
    simulation.step();
    simulation.apply(
        AddParticles{{.shape = Shape::disc, .count = 100, .x = 810, .y = 450, .radius = 1e6}, true});
    ASSERT_EQ(simulation.state().census.total(), 600);
    int atWalls = 0;
    for (const Seen& particle : particlesOf(simulation)) {
        const double fromMiddle = std::max(std::abs(particle.at.x - 810), std::abs(particle.at.y - 450));
        EXPECT_LT(fromMiddle, 150);
        atWalls += fromMiddle > 149 ? 1 : 0;
    }
    EXPECT_LT(atWalls, 20);
}

TEST(Spawning, ASnakeThatLiesAcrossAWallOrAnEdgePoursItsManaOnItsOwnSide) {
    for (const char* obstacle :
         {"world.wrap = false", "wall = [{x = 1590, y = 450, width = 20, height = 900}]"}) {
        Simulation simulation(
            readScene(
                std::string(obstacle) +
                    "\nrules.strength = 0\nfill = [{shape = 'disc', x = 10, y = 10, radius = 5, count = 40}]\n"
                    "gizmo = [{kind = 'snake', player = true, x = 10, y = 10, length = 8, pace = 20}]",
                ""),
            {});
        simulation.apply(SetWalls{{{1, 0}}, true});
        simulation.apply(Steer{0, 0});
        advance(simulation, 6);
        ASSERT_EQ(simulation.state().created.at("snake"), 40);
        for (const Seen& particle : particlesOf(simulation))
            EXPECT_LT(particle.at.x, 20) << obstacle;
    }
}

TEST(Dungeon, KeepsItsTreasureInTheVault) {
    Simulation simulation(openScene("dungeon"), {});
    const Census before = simulation.state().census;
    advance(simulation, 1200);
    EXPECT_EQ(simulation.state().census[negative], before[negative]);
    EXPECT_EQ(simulation.state().scene.find("lich")->get("power"), 1);
}

} // namespace

} // namespace manafield::test
