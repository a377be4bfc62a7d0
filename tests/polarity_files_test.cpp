// Tables of polarities in scenes, saves, settings, the library and the command line.
#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "io/particle_csv.hpp"
#include "io/ruleset_text.hpp"
#include "io/save.hpp"
#include "io/scene_reader.hpp"
#include "io/scene_writer.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/process.hpp"
#include "tests/support/random_scenes.hpp"
#include <fmt/format.h>
#include <manafield/manafield.hpp>

namespace manafield::test {

namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* elementsText = R"([[polarity]]
name = "Fire"
push = { water = -0.5 }
meets = { WATER = "St. Elmo" }

[[polarity]]
name = "water"
number = -7

[[polarity]]
name = "St. Elmo"
lifetime = 3
becomes = "water"

[[fill]]
shape = "uniform"
count = 30
polarity = "mixed"

[[gizmo]]
kind = "emitter"
x = 1
y = 1
polarity = "water"
)";

TEST(PolarityFiles, TheDefaultTableIsTheOneThatTheDocsShow) {
    EXPECT_EQ(readScene("[[polarity]]\nname = 'positive'\npush = { positive = 1, negative = -1 }\nmeets = { "
                        "negative = 'none' }\n"
                        "[[polarity]]\nname = 'negative'\nnumber = -1\npush = { positive = -1, negative = 1 "
                        "}\nmeets = { positive = 'none' }",
                        "test")
                  .rules,
              Rules());
}

TEST(PolarityFiles, AWrongTableIsRefusedByFileLineAndKey) {
    std::string seventeen;
    for (int row = 0; row < 17; ++row)
        seventeen += fmt::format("[[polarity]]\nname = 'p{}'\n", row);
    const std::string a = "[[polarity]]\nname = 'a'\n";
    for (const auto& [text, where, why] : std::vector<std::array<std::string, 3>>{
             {a + "push = { b = 1 }", "s.toml:3: polarity.0.push.b", "did you mean 'a'"},
             {a + "meets = { a = 'stem' }", "s.toml:3: polarity.0.meets.a", "'stem'"},
             {a + "meets = { b = 'a' }", "s.toml:3: polarity.0.meets.b", "'b'"},
             {a + "becomes = 'all'", "s.toml:3: polarity.0.becomes", "'all'"},
             {a + "push = 1", "s.toml:3: polarity.0.push", "push = { a = -0.5 }"},
             {a + "push.a = nan", "s.toml:3: polarity.0.push.a", "a number"},
             {a + "color = '#ffffff'", "s.toml:3: polarity.0.color", "'colour'"},
             {a + "number = 0", "s.toml:3: polarity.0.number", "cannot be 0"},
             {a + "number = 2\n[[polarity]]\nname = 'b'", "s.toml:3: polarity.0.number", "'b'"},
             {a + "[[polarity]]\nname = 'A'", "s.toml:4: polarity.1.name", "two polarities"},
             {"[[polarity]]\nname = 'Mixed'", "s.toml:2: polarity.0.name", "cannot be named"},
             {"[[polarity]]\nlifetime = 1", "s.toml:1: polarity.0", "needs 'name'"},
             {seventeen, "s.toml:34: polarity.16.name", "at most 16"},
             {"[rules]\nlaw = 'tent'\ncore = 30", "s.toml:3: rules.core", "under range"},
             {a + "[[fill]]\nshape = 'uniform'\ncount = 1\npolarity = 'positive'", "s.toml:6: fill.0.polarity",
              "a, mixed"},
             {"[[gizmo]]\nkind = 'emitter'\npolarity = 'all'", "s.toml:3: gizmo.0.polarity", "'all'"},
             {"[defaults.probe]\npolarity = ''", "s.toml:2: defaults.probe.polarity", "cannot be ''"},
             {"[defaults.eater]\nprey = 'fire'", "s.toml:2: defaults.eater.prey", "others"}})
        EXPECT_THAT(([&, &bad = text] { readScene(bad, "s.toml"); }),
                    ThrowsMessage<InputError>(AllOf(HasSubstr(where), HasSubstr(why))));
}

TEST(PolarityFiles, SettingsReachEveryCellOfASceneOrASave) {
    const std::vector<std::string> settings{
        "polarity.fire.push.St. Elmo=0.25", "polarity.st. elmo.meets.fire=none", "polarity.0.meets.water=",
        "polarity.water.colour=#102030",    "polarity.water.lifetime=2",         "polarity.water.becomes=FIRE"};
    const Scene scene = readScene(elementsText, "test", settings);
    const PolarityTable& table = scene.rules.polarities;
    EXPECT_EQ(table[positive].push[table.named("st. elmo")], 0.25);
    EXPECT_EQ(table[table.named("st. elmo")].meets[positive], Polarity::none);
    EXPECT_EQ(table[positive].meets[negative], std::nullopt);
    EXPECT_EQ(table[negative].becomes, positive);

    const std::string save = encodeSave(Simulation(readScene(elementsText, "test"), {}).snapshot());
    EXPECT_EQ(decodeSave(save, "", settings).state.scene.rules, scene.rules);
    const std::array renaming{std::string("polarity.water.name=ice"), std::string("polarity.ice.lifetime=4")};
    for (const Scene& renamed :
         {decodeSave(save, "", renaming).state.scene, readScene(elementsText, "test", renaming)}) {
        EXPECT_EQ(renamed.gizmos.at(0)->polarity, "ice");
        EXPECT_EQ(renamed.rules.polarities[negative].lifetime, 4);
    }
    for (const std::string wrong :
         {"polarity.water.number=1", "gizmo.0.polarity=ice", "polarity.ice.lifetime=1"})
        EXPECT_THROW(decodeSave(save, "", {&wrong, 1}), InputError) << wrong;
    EXPECT_EQ(readScene("", "", std::array{std::string("polarity.negative.push.positive=0.5")})
                  .rules.polarities[negative]
                  .push[positive],
              0.5);
}

TEST(PolarityFiles, AnyTableReadsBackFromASceneAndFromACopiedRuleset) {
    for (std::uint64_t seed = 0; seed < trials(40); ++seed) {
        Simulation simulation(withRandomTable(randomScene(seed, 150)), {EngineKind::reference});
        for (std::uint64_t turn = 0; turn < 4; ++turn)
            simulation.apply(randomRulesetCommand(simulation.state(), KeyedRandom(seed).keyed(turn)));
        const Scene scene = simulation.state().sceneToKeep();
        const Scene back = readScene(sceneText(scene, {}), "test");
        EXPECT_EQ(back.rules, scene.rules) << seed;
        EXPECT_EQ(Simulation(back, {}).snapshot().hash(), Simulation(scene, {}).snapshot().hash()) << seed;
        EXPECT_EQ(readRuleset(rulesetText(scene.rules, true), "test", Rules()), scene.rules) << seed;
    }
}

TEST(PolarityFiles, WhatPastedTextLeavesOutStaysUnlessItIsAWholeScene) {
    const Rules present = openScene("cells").rules;
    Rules wanted = present;
    wanted.range = 50;
    EXPECT_EQ(readRuleset("rules.range = 50", "test", present), wanted);
    wanted = present;
    wanted.polarities = PolarityTable(std::array{std::string("a")});
    EXPECT_EQ(readRuleset("polarity = [{name = 'a'}]", "test", present), wanted);
    EXPECT_EQ(readRuleset("fill = [{shape = 'uniform', count = 9}]", "test", present), Rules());
}

TEST(PolarityFiles, WhatMadeARemovedPolarityDeletesNothing) {
    const PolarityTable table = readScene(elementsText, "test").rules.polarities;
    PolarityTable noWater = table;
    noWater.remove(table.named("water"));
    EXPECT_EQ(noWater[noWater.named("st. elmo")].lifetime, 0);
    PolarityTable noElmo = table;
    noElmo.remove(table.named("st. elmo"));
    EXPECT_EQ(noElmo.partnersOf(noElmo.named("fire")), 0);
}

TEST(PolarityFiles, MixingOutlastsARestartOfATableWithItsOwnPolarities) {
    const ScratchFolder folder;
    folder.write("p.csv", "x,y,polarity\n1,1,1\n20,2,1\n30,3,1\n40,4,1\n");
    folder.write("a.toml", "fill = [{shape = 'table', path = 'p.csv'}]");
    Simulation simulation(openStart(folder.path() / "a.toml"), {});
    simulation.apply(UseRuleset{Rules(), inPlace(PolarityTable()), true});
    writeScene(folder.path() / "b.toml", simulation.state().sceneToKeep());
    EXPECT_EQ(Simulation(openStart(folder.path() / "b.toml"), {}).state().census, (Census{2, 2}));
}

TEST(PolarityFiles, ATableOfParticlesKeepsItsPolaritiesThroughARenameAndARemoval) {
    const ScratchFolder folder;
    folder.write("p.csv", "x,y,polarity\n1,1,fire\n2,2,-7\n3,3,ST. ELMO\n4,4,3\n");
    folder.write("a.toml", elementsText + std::string("[[fill]]\nshape = 'table'\npath = 'p.csv'"));
    Simulation simulation(openStart(folder.path() / "a.toml"), {});
    EXPECT_EQ(simulation.state().census, (Census{11, 11, 12}));
    writeParticleCsv(folder.path() / "out.csv", simulation.snapshot());
    EXPECT_THAT(folder.read("out.csv"),
                testing::EndsWith("30,1,1,0,0,1\n31,2,2,0,0,-7\n32,3,3,0,0,3\n33,4,4,0,0,3\n"));

    simulation.apply(UseRuleset::removing(simulation.state().scene, negative));
    Rules rules = simulation.state().scene.rules;
    rules.polarities.rename(positive, "flame");
    simulation.apply(SetRules{rules});
    EXPECT_TRUE(simulation.state().scene.gizmos.empty());
    writeScene(folder.path() / "b.toml", simulation.state().sceneToKeep());
    EXPECT_EQ(Simulation(openStart(folder.path() / "b.toml"), {}).state().census, (Census{16, 17}));
}

TEST(PolarityLibrary, NamesPolaritiesByTheirNumbers) {
    mf::Simulation field = *mf::Simulation::fromText(elementsText);
    const std::int32_t steam = *field.findPolarity("st. elmo");
    EXPECT_TRUE(field.addParticles({5, 5, 2, steam}, 4));
    EXPECT_EQ(*field.count({0, 0, 5000, steam}), 14);
    EXPECT_EQ(*field.spend({0, 0, 5000, -7}, 3), 3);
    EXPECT_THAT(*field.density(1, 1, steam), testing::ElementsAre(14));
    EXPECT_THAT(field.count({0, 0, 5, MF_NEGATIVE}).error, HasSubstr("-7 for water"));
    EXPECT_EQ(field.findPolarity("").code, MF_BAD_INPUT);
    EXPECT_EQ(field.info().positive, 24);
    EXPECT_EQ(field.particles()->size(), 31);
    const mf::Polarity water = field.polarities()->at(1);
    EXPECT_EQ(std::tuple(std::string(water.name), water.number, water.count, water.blue),
              std::tuple("water", -7, 7, 1));
}

TEST(PolarityLibrary, EditsTheTableWhileItRuns) {
    mf::Simulation field = *mf::Simulation::fromText(elementsText);
    EXPECT_EQ(*field.addPolarity("ash"), 4);
    EXPECT_TRUE(field.set("polarity.fire.push.ash", "-0.25"));
    EXPECT_EQ(*field.get("polarity.fire.push.ash"), "-0.25");
    EXPECT_TRUE(field.setRule("core", 40));
    const std::uint64_t hash = *field.hash();
    for (const mf::Status& refused : {field.set("rules.law", "tent"), field.set("polarity.ash.name", "water"),
                                      field.set("polarity.ash.number", "1"), field.setRuleset("seed = 2"),
                                      field.removePolarity(9), field.setGizmoText(0, "polarity", "mud")})
        EXPECT_EQ(refused.code, MF_BAD_INPUT);
    EXPECT_EQ(*field.hash(), hash);

    EXPECT_TRUE(field.removePolarity(1));
    EXPECT_EQ(field.particles()->size(), 20);
    mf::Simulation other = *mf::Simulation::fromText("fill = [{shape = 'uniform', count = 9}]");
    EXPECT_TRUE(other.setRuleset(*field.ruleset()));
    EXPECT_EQ(*other.ruleset(), *field.ruleset());
    EXPECT_EQ(*other.count({0, 0, 5000, 4}), 3);
}

TEST(CliPolarities, AreCountedInJsonAndLogsAndCanBeMeasuredAndSwept) {
    const ScratchFolder folder;
    folder.write("a.toml", elementsText);
    const auto run = [&](const Words& arguments) {
        return Process(manafield(arguments), folder.path()).wait();
    };
    const nlohmann::json json = run({"run", "a.toml", "--steps", "2", "--engine", "cpu", "--json", "--log",
                                     "log.csv", "--set", "polarity.2.lifetime=1e-9"})
                                    .json();
    EXPECT_EQ(json["polarities"], (nlohmann::json{{"Fire", 10}, {"water", 21}, {"St. Elmo", 0}}));
    EXPECT_EQ(json["entered"]["water"], (nlohmann::json{{"fill", 10}, {"lifetime", 10}, {"emitter", 1}}));
    EXPECT_EQ(json["left"]["St. Elmo"], (nlohmann::json{{"lifetime", 10}}));
    EXPECT_THAT(folder.read("log.csv"),
                AllOf(HasSubstr("evenness,polarity.Fire,polarity.water,polarity.St. Elmo\n"),
                      testing::EndsWith(",10,21,0\n")));

    folder.write("b.toml",
                 "world = {width = 400, height = 400}\npolarity = [{name = 'a'}, {name = 'b'}]\nfill = [{shape "
                 "= 'uniform', count = 300}, {shape = 'uniform', count = 100, polarity = 'b'}]");
    const Finished swept =
        run({"sweep", "b.toml", "--engine", "cpu", "--polarity", "b", "--radius", "60", "--sites", "2",
             "--seconds", "20", "--vary", "polarity.b.push.b=0,1", "--vary", "polarity.a.meets.b=,a"});
    EXPECT_EQ(swept.code, 0) << swept.err;
    EXPECT_THAT(run({"measure", "b.toml", "--engine", "cpu", "--polarity", "b", "--radius", "60", "--sites",
                     "2", "--seconds", "20"})
                    .out,
                testing::ContainsRegex("disc holds +[6-8]"));
    EXPECT_THAT(run({"measure", "b.toml", "--engine", "cpu", "--polarity", "c"}).err, HasSubstr("'c'"));
}

TEST(CliPolarities, TuningScalesTheCoreAndTakesGizmosThatNameAPolarity) {
    const ScratchFolder folder;
    folder.write(
        "a.toml",
        "world = {width = 500, height = 500}\nrules = {law = 'tent', range = 60, core = 40, limit = 9000}\n"
        "polarity = [{name = 'fire'}]\nfill = [{shape = 'uniform', count = 1500}]\ngizmo = [{kind = 'probe', x "
        "= 1, y = 1, polarity = 'fire'}]");
    const nlohmann::json json =
        Process(manafield({"tune", "a.toml", "--engine", "cpu", "--refill", "3", "--radius", "60", "--json"}),
                folder.path())
            .wait()
            .json();
    EXPECT_NEAR(json["core"].get<double>() / json["value"].get<double>(), 40.0 / 60, 1e-3);
}

} // namespace

} // namespace manafield::test
