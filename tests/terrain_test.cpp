// Terrain on every engine, and maps in files, the library and the window.
#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "io/save.hpp"
#include "io/scene_reader.hpp"
#include "io/scene_writer.hpp"
#include "lab/tuner.hpp"
#include "sim/history.hpp"
#include "tests/support/desktop.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/random_scenes.hpp"
#include <manafield/manafield.hpp>

namespace manafield::test {

namespace {

class TerrainRules : public BackendTest {
protected:
    /// The west half of a world of 400 x 200 is a forest with these keys.
    static std::string forestOf(const std::string& keys, const std::string& rules) {
        return fmt::format("world = {{width = 400, height = 200}}\nrules = {{{}}}\nterrain.forest = {{{}}}\n"
                           "region = [{{terrain = 'forest', x = 100, y = 100, width = 200, height = 200}}]\n",
                           rules, keys);
    }
};

TEST_P(TerrainRules, AnEmptyWorldHas63PercentOfItsLevelAfterTheRecoveryWhateverTheLimit) {
    Simulation simulation =
        start(forestOf("level = 500, recovery = 1", "strength = 0, range = 1, limit = 10, timestep = 0.2"));
    advance(simulation, 5);
    const State& state = simulation.state();
    EXPECT_NEAR(static_cast<double>(state.census.total()), 0.632 * 2000, 50);
    EXPECT_EQ(state.census.total(), state.created.at("terrain") - state.removed.at("terrain"));
    for (const Seen& particle : particlesOf(simulation))
        ASSERT_LT(particle.at.x, 200);
}

TEST_P(TerrainRules, OnlyThoseOnItDie) {
    Simulation simulation = start(forestOf("recovery = 1", "strength = 0, range = 1, timestep = 0.5") +
                                  "fill = [{shape = 'lattice', count = 1800}]");
    advance(simulation, 2);
    EXPECT_NEAR(static_cast<double>(simulation.state().census.total()), 900 + 0.368 * 900, 45);
}

TEST_P(TerrainRules, FlowScalesTheDriveOfThoseOnIt) {
    Simulation simulation = start("terrain.marsh.flow = 0.5\nregion = [{terrain = 'marsh', x = 100, y = 100, "
                                  "width = 200, height = 200}]\n"
                                  "fill = [{shape = 'points', points = [[185, 100], [215, 100]]}]");
    simulation.step();
    EXPECT_NEAR(particlesOf(simulation).at(0).velocity.x, -11.0364, 0.02);
    EXPECT_NEAR(particlesOf(simulation).at(1).velocity.x, 22.0728, 0.03);
}

TEST_P(TerrainRules, TheFillStartsEachOpenTileAtItsLevel) {
    const std::string text =
        forestOf("level = {positive = 100, negative = 25}", "") + "fill = [{shape = 'terrain'}]\n";
    EXPECT_EQ(start(text).state().census, (Census{400, 100}));
    EXPECT_NEAR(
        static_cast<double>(
            start(text + "wall = [{x = 50, y = 100, width = 100, height = 200}]").state().census.total()),
        250, 35);
}

TEST_P(TerrainRules, ResumeAndUndoAreExactAcrossPaintingAndEdits) {
    Simulation simulation = start(withRandomTerrain(withRandomTable(randomScene(3, 200))));
    History history(simulation, 100'000'000);
    for (std::uint64_t turn = 0; turn < 12; ++turn) {
        const std::uint64_t before = simulation.snapshot().hash();
        const KeyedRandom random(turn);
        Terrain fewer = simulation.state().scene.terrain;
        fewer.remove(1);
        fewer.add(fmt::format("t{}", random.bits()));
        const Tile tile(random.inUnitSquare() * 300.0);
        history.apply(turn % 3 == 0   ? Command(SetTerrain{fewer})
                      : turn % 3 == 1 ? Command(PaintTerrain{{{tile, 1}, {tile + 1, 1}, {tile, 0}}})
                                      : randomRulesetCommand(simulation.state(), random),
                      {"edit"});
        history.undo();
        ASSERT_EQ(simulation.snapshot().hash(), before) << turn;
        history.redo();
        Simulation resumed(
            Restore{std::make_shared<const Snapshot>(decodeSave(encodeSave(simulation.snapshot()), "test"))},
            simulation.choice());
        resumed.step();
        history.step();
        ASSERT_EQ(resumed.snapshot().hash(), simulation.snapshot().hash()) << turn;
    }
}

RUN_ON(TerrainRules, eachEngine());

constexpr const char* smallWorld =
    "world = {width = 80, height = 40}\n[terrain.Forest]\nlevel = 40\n[terrain.desert]\n[map]\n";

/// A character for each tile: # for a wall, and otherwise its terrain's initial or a dot.
std::string initialsOf(const Scene& scene) {
    std::string initials;
    for (std::size_t index = 0; index < TileGrid(scene.world).total(); ++index) {
        const TerrainId id = scene.terrain.at(index);
        initials += scene.walls.blocks(index) ? '#' : id == 0 ? '.' : scene.terrain[id].name.front();
    }
    return initials;
}

TEST(Maps, AreReadFromRowsAndLieUnderRegionsAndWalls) {
    const std::string text =
        smallWorld +
        std::string(
            "legend = {'#' = 'wall', '♣' = 'FOREST', d = 'desert'}\nrows = '''\n  #♣♣.\r\n\n  dD #\n'''\n");
    EXPECT_EQ(initialsOf(readScene(text, "test")), "#ff.dd.#");
    EXPECT_EQ(initialsOf(readScene(text + "[[region]]\nterrain = 'desert'\nx = 40\ny = 10\nwidth = 80\nheight "
                                          "= 20\n[[region]]\nterrain = 'none'\nx = 30\ny = 20\nwidth = "
                                          "20\nheight = 40\n[[wall]]\nx = 70\ny = 10\nwidth = 20\nheight = 20",
                                   "test")),
              "#.d#d..#");
}

TEST(Maps, KeepRegionsAndWallsTogetherWhenAKeyResizesTheWorld) {
    Scene scene = readScene(
        smallWorld + std::string("legend = {'#' = 'wall', f = 'forest'}\nrows = '''\n\t f# \n\tff# '''"),
        "test");
    applySetting(scene, settingOf("world.width=120"));
    EXPECT_EQ(initialsOf(scene), ".f#...ff#...");
}

TEST(Maps, AreReadFromTheCsvOfTiledLdtkAndSpreadsheets) {
    const ScratchFolder folder;
    folder.write("a.toml", smallWorld + std::string("path = 'level.csv'\nlegend = {1 = 'wall', 2 = 'forest'}"));
    for (const char* csv :
         {"1,2,2,-1\n-1,-1,2,1\n", "1,2,2,0,\n0,0,2,1", "1.0 2.0 2e+00 0.0\n0 -1.0 2 1", "1,2,2,\n,,2,1\n,,,\n",
          "\ufeff1;2;2;0\r\n0;;\"2\";1\r\n\r\n", "1, 2, 2, 0\n0, 0, 2, 1\n"}) {
        folder.write("level.csv", csv);
        EXPECT_EQ(initialsOf(openScene(folder.path() / "a.toml")), "#ff...f#") << csv;
    }
}

TEST(Maps, ThatAreWrongAreRefusedByRowAndColumn) {
    for (const auto& [text, why] :
         std::vector<std::array<std::string, 2>>{{"rows = \"....\\n..x.\"", "row 2, column 3 has 'x'"},
                                                 {"rows = \"....\\n...\"", "row 2 has 3 columns"},
                                                 {"rows = \"  ....\\n  ..\"", "row 2 has 2 columns"},
                                                 {"rows = '....'", "it has 1 rows"},
                                                 {"rows = \"....\\n....\\n....\"", "it has a row 3"},
                                                 {"rows = ''\nlegend.f = 'forrest'", "'forest'"},
                                                 {"legend.f = 'forest'", "either 'path' or 'rows'"},
                                                 {"[terrain.wall]", "cannot be named 'wall'"},
                                                 {"[terrain.bog]\nflow = 2", "terrain.bog.flow"},
                                                 {"[terrain.bog]\nlevel.fire = 2", "'fire'"}})
        EXPECT_THAT(([&bad = text] { readScene(smallWorld + bad, "s.toml"); }),
                    testing::ThrowsMessage<InputError>(
                        testing::AllOf(testing::HasSubstr("s.toml:"), testing::HasSubstr(why))));
}

TEST(Maps, AnyTilesReadBackFromASceneAndASave) {
    for (std::uint64_t seed = 0; seed < trials(20); ++seed) {
        const Simulation simulation(withRandomTerrain(withRandomTable(randomScene(seed, 150))),
                                    {EngineKind::reference});
        const Scene scene = simulation.state().sceneToKeep();
        const Simulation back(readScene(sceneText(scene, {}), "test"), {EngineKind::reference});
        EXPECT_EQ(back.snapshot().hash(), simulation.snapshot().hash()) << seed;
        EXPECT_EQ(decodeSave(encodeSave(simulation.snapshot()), "test").hash(), simulation.snapshot().hash())
            << seed;
    }
    EXPECT_THAT(sceneText(openScene("realm"), {}), testing::HasSubstr("rows = \"\"\"\npppp"));
}

TEST(TerrainLibrary, PaintsReadsAndTunesIt) {
    mf::Simulation field = *mf::Simulation::fromText(smallWorld);
    EXPECT_TRUE(field.setTerrain({{1, 0}, {2, 0}, {-1, -1}}, "forest"));
    EXPECT_TRUE(field.setTerrain({{2, 0}}, ""));
    EXPECT_THAT(field.setTerrain({{0, 0}}, "dessert").error, testing::HasSubstr("'desert'"));
    EXPECT_THAT(*field.terrain(), testing::ElementsAre(0, 2, 0, 0, 0, 0, 0, 2));
    EXPECT_STREQ(field.terrainNames()->at(1), "forest");
    EXPECT_TRUE(field.set("terrain.forest.level.negative", "1000"));
    EXPECT_TRUE(field.set("terrain.forest.recovery", "1e-6"));
    EXPECT_TRUE(field.step(1));
    EXPECT_EQ(field.info().negative, 80);
}

TEST(TerrainLab, MeasuresAndTunesOneTerrain) {
    const Scene scene =
        readScene("world = {width = 800, height = 400}\nrules = {strength = 0, range = 2, timestep = 0.05}\n"
                  "terrain = {forest = {level = 100, recovery = 1}, desert = {level = 100, recovery = "
                  "8}}\nfill = [{shape = 'terrain'}]\n"
                  "region = [{terrain = 'forest', x = 200, y = 200, width = 400, height = 400}, {terrain = "
                  "'desert', x = 600, y = 200, width = 400, height = 400}]",
                  "test");
    const Watcher idle = [](double) {};
    RefillTrial trial{.radius = 40, .halfOnly = true, .terrain = "desert"};
    Simulation simulation(scene, {EngineKind::cpu});
    EXPECT_NEAR(measureRefill(simulation, trial, idle).half.mean().value_or(0), 8 * std::log(2), 0.6);
    Simulation wide(scene, {EngineKind::cpu});
    EXPECT_TRUE(measureRefill(wide,
                              {.radius = 250, .sites = 1, .patience = 1, .halfOnly = true, .terrain = "desert"},
                              idle)
                    .mixedTerrain);
    EXPECT_EQ(measureRefill(wide, {.radius = 3, .halfOnly = true, .terrain = "desert"}, idle).count.tried, 0);
    trial.terrain = "forest";
    EXPECT_NEAR(
        tuneRefill(scene, {2, "terrain.forest.recovery", trial}, {EngineKind::cpu}, Solver::automatic, idle).to,
        2 / std::log(2), 0.4);
}

TEST(TerrainLab, APartOfALargeMapGivesTheTimesOfTheWhole) {
    const std::string map =
        "world = {width = 6000, height = 6000}\nrules = {strength = 3, range = 20}\n"
        "terrain = {moor = {level = 8, recovery = 6}}\nfill = [{shape = 'terrain'}]\nregion = [{terrain = "
        "'moor', x = 0, y = 0, width = 3000, height = 3000}]\n";
    const auto measured = [&](const std::string& more, const RefillTrial& trial) {
        Simulation simulation(readScene(map + more, ""), {});
        return measureRefill(simulation, trial, [](double) {});
    };
    const RefillTrial onMoor{.radius = 120, .halfOnly = true, .terrain = "moor"};
    const Refill part = measured("", onMoor);
    const Refill whole =
        measured("gizmo = [{kind = 'pusher', x = 3000, y = 3000, length = 1e5, width = 1, speed = 0}]", onMoor);
    EXPECT_TRUE(part.excerpt && !whole.excerpt);
    EXPECT_NEAR(part.half.mean().value_or(0) / whole.half.mean().value_or(1), 1, 0.2);
    EXPECT_EQ(measured("gizmo = [{kind = 'deleter', x = 1500, y = 0, radius = 1700}]",
                       {.halfOnly = true, .at = Point(0, 0)})
                  .count.tried,
              0)
        << "a gizmo that reaches in from far away is not left out";
    const Refill atCorner = measured("", {.radius = 120, .halfOnly = true, .at = Point(0, 0)});
    EXPECT_NEAR(atCorner.half.mean().value_or(0) / whole.half.mean().value_or(1), 1, 0.2);
}

class CliPlaces : public testing::Test {
protected:
    Finished run(const std::string& words) const {
        folder.write("two.toml", "world = {width = 800, height = 400}\nrules = {strength = 0, range = 2}\n"
                                 "terrain = {forest = {level = 100, recovery = 1}, '=moor' = {level = 80, "
                                 "recovery = 8}}\nfill = [{shape = 'terrain'}]\n"
                                 "region = [{terrain = 'forest', x = 200, y = 200, width = 400, height = 400}, "
                                 "{terrain = '=moor', x = 600, y = 200, width = 400, height = 400}]\n"
                                 "wall = [{x = 10, y = 10, width = 20, height = 20}]");
        std::istringstream stream(words + " two.toml --radius 40 --engine cpu");
        return Process(manafield({std::istream_iterator<std::string>(stream), {}}), folder.path()).wait();
    }

    ScratchFolder folder;
};

TEST_F(CliPlaces, MeasureAndSweepReportEachTerrainOrThePlaceGiven) {
    const nlohmann::json each = run("measure --json --out a.csv --out a.svg").json()["terrains"];
    EXPECT_NEAR(each["forest"]["half_refill_s"], std::log(2), 0.1);
    EXPECT_NEAR(each["=moor"]["half_refill_s"], 8 * std::log(2), 0.8);
    EXPECT_THAT(folder.read("a.csv"), testing::HasSubstr("\n'=moor,"));
    EXPECT_NEAR(run("measure --json --at 600,200").json()["half_refill_s"], 8 * std::log(2), 1.5);
    const nlohmann::json rows = run("sweep --vary recovery=2,4 --json").json()["rows"];
    ASSERT_EQ(rows.size(), 4);
    for (const nlohmann::json& row : rows)
        EXPECT_NEAR(row["half_refill_s"].get<double>() / row["recovery"].get<double>(), std::log(2), 0.12)
            << row["terrain"];
    for (const auto& [options, words] : {std::pair{"--at 10,10", "inside a wall"},
                                         {"--at 900,10", "outside the world"},
                                         {"--at 5", "800,450"},
                                         {"--at 50,50 --terrain forest", "not both"},
                                         {"--terrain none", "no tile"}})
        EXPECT_THAT(run(std::string("measure ") + options).err, testing::HasSubstr(words));
}

TEST_F(CliPlaces, TuneSetsTheRecoveryOfEachTerrainAndSaysWhatItLeft) {
    const nlohmann::json each = run("tune --refill 3 --adjust recovery --json").json()["terrains"];
    for (const char* name : {"forest", "=moor"})
        EXPECT_NEAR(each[name]["tuned"]["value"], 3 / std::log(2), 0.7) << name;
    EXPECT_THAT(run("tune --refill 3 --adjust terrain.forest.recovery").out,
                testing::AllOf(testing::HasSubstr("Only forest was tuned"), testing::HasSubstr("On =moor:")));
    const nlohmann::json atPlace = run("tune --refill 3 --adjust recovery --at 200,200 --json").json();
    EXPECT_EQ(atPlace["key"], "terrain.forest.recovery");
    EXPECT_EQ(atPlace["limit"], Rules().limit) << "which terrain does not heed";
    EXPECT_THAT(run("tune --refill 3 --set terrain.forest.flow=0").err, testing::HasSubstr("adjust recovery"));
}

class WindowTerrain : public DesktopTest {};

TEST_F(WindowTerrain, IsAddedNamedPaintedAndErasedWithUndo) {
    openPaused("", {"--out", "end.toml"});
    const std::array<int, 3> bare = colourAt(810, 410);
    click({"World", "New", "name"});
    enter("Bog");
    click(810, 410);
    click(1210, 410);
    click(1210, 710);
    act("mousemove 1210 410 click 3 key ctrl+z ctrl+z");
    state();
    EXPECT_NE(colourAt(810, 410), bare);
    quit();
    const Scene scene = openScene(folder.path() / "end.toml");
    const TileGrid grid(scene.world);
    for (const auto& [point, id] :
         {std::pair{Point(810, 410), 1}, {Point(1210, 410), 1}, {Point(1210, 710), 0}})
        EXPECT_EQ(scene.terrain.at(grid.indexOf(grid.tileOf(point))), id);
    EXPECT_EQ(scene.terrain.find("bog"), 1);
}

TEST_F(WindowTerrain, ThatIsUndonePaintsNoWalls) {
    openPaused();
    click({"World", "New", "Undo"});
    click(810, 410);
    EXPECT_EQ(quit()["wall_tiles"], 0);
}

} // namespace

} // namespace manafield::test
