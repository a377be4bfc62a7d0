#include "io/catalogue.hpp"
#include "io/effect.hpp"
#include "io/ruleset_text.hpp"
#include "io/save.hpp"
#include "io/scene_reader.hpp"
#include "io/scene_writer.hpp"
#include "platform/file.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/process.hpp"
#include "tests/support/random_scenes.hpp"
#include "tests/support/readers.hpp"

#include <fstream>

namespace manafield::test {

namespace {

const std::filesystem::path formats = std::filesystem::path(MANAFIELD_SOURCE_FOLDER) / "tests/formats";

TEST(Formats, ASceneAndASaveOfEachVersionStillOpenWhole) {
    const Scene scene = openScene(formats / "scene-1.toml");
    EXPECT_EQ(sceneText(scene, {}), sceneText(readScene(sceneText(scene, {}, true), ""), {}));
    EXPECT_EQ(scene.particlesAtStart(), 62);
    EXPECT_EQ(scene.walls.count(), 10);
    EXPECT_EQ(scene.gizmos.at(1).get("target"), 3);

    for (const char* name : {"save-1.mfsave", "save-2.mfsave"}) {
        Simulation saved(openStart(formats / name), {});
        EXPECT_EQ(saved.state().step, 60);
        EXPECT_EQ(saved.state().created.at("emitter"), 90);
        EXPECT_EQ(saved.state().scene.at(2).tiles().size(), 4);
        EXPECT_EQ(saved.state().scene.at(3).get("casts"), 1);
        EXPECT_EQ(saved.state().errors.error().has_value(), name != std::string("save-1.mfsave"));
        saved.apply(Restart{});
        EXPECT_EQ(saved.snapshot().hash(), Simulation(scene, {}).snapshot().hash());
    }
}

TEST(Formats, AnOldSaveKeepsItsPolaritiesAndANewOneItsTable) {
    const Snapshot old = Simulation(openStart(formats / "save-1.mfsave"), {}).snapshot();
    const Snapshot same = Simulation(openStart(formats / "save-2.mfsave"), {}).snapshot();
    EXPECT_EQ(old.state.scene.rules.polarities, PolarityTable());
    EXPECT_EQ(old.state.census, same.state.census);
    EXPECT_GT(old.state.census[negative], 0);
    EXPECT_EQ(totalOf(old.state.accounts.at(1).entered), old.state.census[negative]);

    const Snapshot elements = Simulation(openStart(formats / "save-2-polarities.mfsave"), {}).snapshot();
    const PolarityTable& table = elements.state.scene.rules.polarities;
    EXPECT_EQ(table[table.named("water")].meets[table.named("fire")], table.named("steam"));
    const Account& steam = elements.state.accounts.at(2);
    EXPECT_EQ(elements.state.census[table.named("steam")],
              steam.entered.at("meeting") - steam.left.at("lifetime"));
}

TEST(Formats, ASaveWithOnlyTheBrightnessOfItsPictureRestartsAsItBegan) {
    Simulation saved(openStart(formats / "save-1-picture.mfsave"), {});
    const std::vector<Particle> particles = saved.engine().particles();
    saved.apply(Restart{});
    EXPECT_THAT(saved.engine().particles(), testing::UnorderedElementsAreArray(particles));
    EXPECT_THAT(saved.state().scene.fills.at(0).picture->dark.weights(), testing::ElementsAre(255, 170, 0));
}

TEST(Readers, TakeOrRefuseSeededMutationsOfGoodInput) {
    const Snapshot state = Simulation(openStart(formats / "save-1.mfsave"), {}).snapshot();
    for (const auto& [reader, good] : std::vector<std::pair<std::string, std::string>>{
             {"scene", readFile(formats / "scene-1.toml", largestText)},
             {"save", encodeSaveContent(state)},
             {"scene", rulesetText(openScene("elements").rules) +
                           "[[fill]]\nshape = 'uniform'\ncount = 90\npolarity = 'mixed'"},
             {"save",
              encodeSaveContent(Simulation(openStart(formats / "save-2-polarities.mfsave"), {}).snapshot())},
             {"save",
              encodeSaveContent(Simulation(openStart(formats / "save-1-picture.mfsave"), {}).snapshot())},
             {"table", "# id;x;y;vx;polarity\n0;1,5;\"2\";3e1;negative\r\n1;4;5;6;1\n"},
             {"options", "rules.range=5\ngizmo.a.pace=1e3\nworld.tile=33"},
             {"effects", std::string(defaultEffects())}}) {
        ASSERT_TRUE(tryReader(reader, good));
        std::size_t refused = 0;
        for (std::uint64_t trial = 0; trial < trials(150); ++trial) {
            constexpr std::string_view letters = "0919.-e[]\"=\n ";
            std::string bytes = good;
            bytes[KeyedRandom(trial).bits() % bytes.size()] =
                letters[KeyedRandom(~trial).bits() % letters.size()];
            refused += tryReader(reader, bytes) ? 0U : 1U;
        }
        EXPECT_GT(refused, 0);
    }
}

TEST(Locale, NeverChangesHowNumbersAreReadOrWritten) {
    struct German : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }    // NOLINT(readability-identifier-naming)
        char do_thousands_sep() const override { return '.'; }    // NOLINT(readability-identifier-naming)
        std::string do_grouping() const override { return "\3"; } // NOLINT(readability-identifier-naming)
    };
    const auto roundTrip = [] {
        const std::array<std::string, 1> setting{"rules.strength=1234.5"};
        return encodeSave(decodeSave(
            encodeSave(Simulation(openStart(formats / "scene-1.toml", setting), {}).snapshot()), ""));
    };
    const std::string classic = roundTrip();
    const std::locale before = std::locale::global({std::locale::classic(), new German});
    const std::string german = roundTrip();
    std::locale::global(before);
    EXPECT_EQ(german, classic);
}

TEST(CliLimits, WhatIsPastThemIsRefusedByName) {
    const ScratchFolder folder;
    const auto repeated = [](std::string_view part, int times) {
        std::string all;
        for (int i = 0; i < times; ++i)
            all += part;
        return all;
    };
    folder.write("huge.gif", "GIF89a\x28\x23\x28\x23...."); // 9,000 on a side
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"fill = [{shape = 'uniform', count = 3e7}, {shape = 'disc', count = 3e7}]", "50,000,000"},
             {repeated("[[gizmo]]\nkind = 'probe'\nx = 1\ny = 1\n", 20'001), "20,000"},
             // The mistake at the end shows that these are refused before they are parsed.
             {repeated("  [[ Gizmo ]] # {\r\nname = '[['\r\n", 20'001) + "?",
              "a.toml:40001: a file holds at most 20,000 gizmos"},
             {"\xEF\xBB\xBF'gizmo' = [" + repeated("{},\n", 20'001) + "?", "20,000"},
             {"world.width = 2e6", "1000000"},
             {"fill = [{shape = 'image', count = 1, path = 'huge.gif'}]", "64,000,000"},
             {repeated("#########\n", 3'200'001), "32 MB"},
             {"a = " + repeated("[", 100'000), "nest"},
             {repeated("a.", 200'000) + "a = 1", "nest"},
             {'[' + repeated("'a' . ", 200'000) + "a]", "nest"}}) {
        folder.write("a.toml", text);
        const Finished done = Process(manafield({"run", "a.toml"}), folder.path()).wait();
        EXPECT_EQ(done.code, 2) << cause;
        EXPECT_THAT(done.err, testing::HasSubstr(cause));
    }
}

TEST(Limits, TheMostGizmosAreRead) {
    std::string text;
    for (std::size_t i = 0; i < mostGizmos; ++i)
        text += "[[gizmo]]\nkind = 'probe'\nx = 1\ny = 1\n";
    EXPECT_EQ(readScene(text + "[[fill]]\nshape = 'points'\npoints = [[1, 2]]", "").gizmos.size(), mostGizmos);
}

class Endurance : public BackendTest {
protected:
    static void expectSound(const Simulation& simulation) {
        const State& state = simulation.state();
        const std::vector<Particle> particles = simulation.engine().particles();
        ASSERT_EQ(particles.size(), totalOf(state.created) - totalOf(state.removed));
        ASSERT_EQ(particles.size(), state.census.total());
        for (const Particle& particle : particles)
            ASSERT_LE(std::hypot(particle.velocity.x, particle.velocity.y), 1.001 * state.scene.rules.maxSpeed);
        for (const AnyGizmo& gizmo : state.scene.gizmos)
            ASSERT_EQ(gizmo->position(), state.scene.world.wrap(gizmo->position()));
    }

    static Simulation withIdsFrom(const Scene& scene, std::uint64_t first) {
        Simulation simulation = start(scene, 1);
        Snapshot snapshot = simulation.snapshot();
        for (Particle& particle : snapshot.particles)
            particle.id += first;
        snapshot.state.nextParticleId += first;
        simulation.restore(snapshot);
        return simulation;
    }

    static Scene withEveryGizmo(Scene scene) {
        for (const GizmoKind& kind : gizmoKinds())
            for (const Polarity polarity : {positive, negative})
                scene.gizmos.push_back(scene.newGizmo(
                    kind, KeyedRandom(scene.gizmos.size()).inUnitSquare() * scene.world.size(), polarity));
        return scene;
    }
};

TEST_P(Endurance, ABusySceneKeepsItsBooksAndItsMemoryWhileIdsPass32Bits) {
    const auto residentBytes = [] {
        std::size_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages >> pages;
        return 4096 * pages;
    };
    Simulation simulation = withIdsFrom(
        withEveryGizmo(readScene("rules = {limit = 300, regrowth = 60}\ndefaults.snake.respawn = 1\nfill = "
                                 "[{shape = 'uniform', count = 200, polarity = 'mixed'}]\n"
                                 "wall = [{x = 800, y = 0, width = 40, height = 500}]",
                                 "")),
        (std::uint64_t{1} << 32U) - 220);
    simulation.events().watch();
    const std::uint64_t steps = trials(GetParam().kind == EngineKind::gpu ? 50 : 1000);
    std::size_t halfway = 0;
    std::uint64_t bornByHalfway = 0;
    for (std::uint64_t step = 0; step < steps; ++step) {
        simulation.step();
        const State& state = simulation.state();
        ASSERT_EQ(state.census.total(), totalOf(state.created) - totalOf(state.removed));
        if (step % 50 == 0)
            expectSound(simulation);
        if (step == steps / 2) {
            halfway = residentBytes();
            bornByHalfway = state.nextParticleId;
        }
    }
    EXPECT_GT(simulation.state().nextParticleId, bornByHalfway + steps / 20) << "it has not frozen";
    EXPECT_NEAR(simulation.state().time, static_cast<double>(steps) / 60, 1e-3);
    if (steps > 10'000) { // a shorter run is still compiling shaders and warming its caches
        EXPECT_LT(residentBytes(), halfway + 5'000'000);
    }
}

TEST_P(Endurance, TiesGoToTheLowerIdAcross32Bits) {
    Simulation simulation = withIdsFrom(
        readScene("fill = [{shape = 'points', points = [[400, 450], [1200, 450]]}]", ""), UINT32_MAX);
    EXPECT_EQ(simulation.engine().resolve({.seekers = {{{800, 450}}}}).nearest.at(0),
              Torus().placeOf({400, 450}));
    simulation.apply(Spend{{{{{800, 450}, 500}, 1}}});
    EXPECT_THAT(idsOf(simulation), testing::ElementsAre(std::uint64_t{1} << 32U));
}

TEST_P(Endurance, EverySliderAtEitherEndAloneAndTogetherKeepsItSound) {
    // Particles start on each other, and on an attractor and a repulsor.
    const Scene plain = withEveryGizmo(
        readScene("rules.limit = 200\nfill = [{shape = 'uniform', count = 40, polarity = 'mixed'}, "
                  "{shape = 'points', points = [[9, 9], [9, 9]]}]\ngizmo = [{kind = 'attractor', x = 9, y = "
                  "9}, {kind = 'repulsor', x = 9, y = 9}]",
                  ""));
    std::vector<std::function<void(Scene&, bool)>> sliders;
    const auto endOf = [](const ParameterInfo& of, bool high) {
        return of.nearestAllowed(of.slider.high == 0 ? (high ? 9 : 0) : high ? of.slider.high : of.slider.low);
    };
    for (const Parameter<Rules>& rule : ruleParameters())
        if (rule.key != "limit")
            sliders.emplace_back([&](Scene& scene, bool high) { rule.write(scene.rules, endOf(rule, high)); });
    for (const Parameter<Torus>& side : worldParameters())
        sliders.emplace_back([&](Scene& scene, bool high) { side.write(scene.world, endOf(side, high)); });
    for (const GizmoKind& kind : gizmoKinds())
        for (const Parameter<Gizmo>& parameter : kind.parameters)
            sliders.emplace_back([&](Scene& scene, bool high) {
                for (AnyGizmo& gizmo : scene.gizmos)
                    if (&gizmo.kind() == &kind)
                        parameter.write(*gizmo, parameter.namesPolarity ? Value(high ? "negative" : "positive")
                                                                        : endOf(parameter, high));
            });

    Simulation simulation = start(plain);
    for (std::uint64_t trial = 0; trial < 2 * sliders.size() + trials(15); ++trial) {
        Scene scene = plain;
        for (std::size_t i = 0; i < sliders.size(); ++i)
            if (trial < 2 * sliders.size() ? trial / 2 == i : KeyedRandom(trial).keyed(i).fraction() < 0.6)
                sliders[i](scene, trial < 2 * sliders.size() ? trial % 2 == 1
                                                             : KeyedRandom(i).keyed(trial).fraction() < 0.5);
        if (kindOf(scene.rules.law).beginsAtCore) // its slider stops there
            scene.rules.core = std::min(scene.rules.core, 0.95 * scene.rules.range);
        simulation.apply(LoadScene{scene});
        advance(simulation, 3);
        ASSERT_NO_FATAL_FAILURE(expectSound(simulation)) << sceneText(scene, {});
    }
}

RUN_ON(Endurance, (std::vector<Backend>{{EngineKind::cpu}, {EngineKind::gpu}}));

} // namespace

} // namespace manafield::test
