#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "io/image.hpp"
#include "io/save.hpp"
#include "io/save_blocks.hpp"
#include "io/scene_reader.hpp"
#include "io/scene_writer.hpp"
#include "io/step_log.hpp"
#include "sim/evenness.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/process.hpp"
#include "tests/support/random_scenes.hpp"

namespace manafield::test {

namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Restore reopened(const Simulation& simulation) {
    return {std::make_shared<const Snapshot>(decodeSave(encodeSave(simulation.snapshot()), "test"))};
}

std::uint64_t startHash(const Scene& scene) {
    return Simulation(scene, {EngineKind::reference}).snapshot().hash();
}

class Saves : public BackendTest {};

TEST_P(Saves, ContinueBitForBitAndOpenOnAnyEngine) {
    Simulation straight = start(randomScene(3, 400));
    for (std::uint64_t turn = 0; turn < 25; ++turn) {
        straight.apply(randomCommand(straight.state(), KeyedRandom(turn)));
        straight.step();
    }
    straight.apply(AddParticles{{.count = 200, .polarity = "mixed"}});
    straight.step();
    const Restore save = reopened(straight);
    EXPECT_EQ(Simulation(save, {EngineKind::reference}).snapshot().hash(), straight.snapshot().hash());
    Simulation resumed(save, choice());
    for (Simulation* simulation : {&straight, &resumed})
        advance(*simulation, 10);
    EXPECT_EQ(resumed.snapshot().hash(), straight.snapshot().hash());
    for (Simulation* simulation : {&straight, &resumed})
        simulation->apply(Restart{});
    EXPECT_EQ(resumed.snapshot().hash(), straight.snapshot().hash()) << "homes and fills are saved too";
}

RUN_ON(Saves, allBackends());

TEST(SaveFiles, HoldAnyStateThatCommandsAndExtremeValuesCanReach) {
    for (std::uint64_t seed = 0; seed < trials(6); ++seed) {
        Simulation simulation(randomScene(seed, 200), {});
        for (const GizmoKind& kind : gizmoKinds()) {
            AnyGizmo gizmo = simulation.state().scene.newGizmo(kind, {-0.0, 1e9});
            for (const Parameter<Gizmo>& parameter : kind.parameters)
                if (parameter.type == ValueType::number)
                    parameter.write(*gizmo, seed % 2 == 0 ? parameter.valid.low : parameter.valid.high);
            simulation.apply(AddGizmo{gizmo});
        }
        simulation.apply(SetRule{"range", seed % 2 == 0 ? anyPositive.low : anyPositive.high});
        for (std::uint64_t turn = 0; turn < 30; ++turn) {
            simulation.apply(randomCommand(simulation.state(), KeyedRandom(seed).keyed(turn)));
            simulation.step();
            ASSERT_EQ(reopened(simulation).snapshot->hash(), simulation.snapshot().hash())
                << seed << ", " << turn;
        }
    }
}

TEST(SaveFiles, StretchTheirGizmosWithAnOverriddenWorld) {
    const std::array<std::string, 1> narrower{"world.width=400"};
    const std::string save = encodeSave(Simulation(openScene("playground"), {}).snapshot());
    EXPECT_EQ(decodeSave(save, "", narrower).state.scene.gizmos[1]->position(), Point(300, 450));
}

TEST(SaveFiles, TakeAnOverriddenWorldAsARunningOneIsResized) {
    Simulation simulation(readScene("fill = [{shape = 'disc', count = 50, x = 100}]\n"
                                    "wall = [{x = 1200, y = 450, width = 40, height = 400}]\n"
                                    "gizmo = [{kind = 'eater', x = 300, y = 200}]",
                                    ""),
                          {});
    simulation.step();
    Snapshot shot = simulation.snapshot();
    shot.state.scene.walls.knockDown(TileGrid(Torus()), {60, 22});
    ASSERT_EQ(shot.state.scene.walls.knockedDown.size(), 1);
    for (const Torus& world : {Torus{800, 900}, Torus{3200, 500}, Torus{1600, 900, 10}}) {
        Words settings{fmt::format("world.width={}", world.width), fmt::format("world.height={}", world.height),
                       fmt::format("world.tile={}", world.tile)};
        simulation.restore(shot);
        simulation.apply(ResizeWorld{world});
        EXPECT_TRUE(encodeSave(decodeSave(encodeSave(shot), "", settings)) == encodeSave(simulation.snapshot()))
            << settings[0];
        settings.emplace_back("gizmo.0.x=30");
        EXPECT_EQ(decodeSave(encodeSave(shot), "", settings).state.scene.gizmos.at(0)->home,
                  Point(30, simulation.state().scene.gizmos.at(0)->y));
    }
    const Scene narrow = decodeSave(encodeSave(shot), "", Words{"world.width=800"}).state.sceneToKeep();
    EXPECT_EQ(narrow.walls.rects(TileGrid(narrow.world)).at(0).x, 610);
    EXPECT_EQ(narrow.fills.at(0).x, 50);
}

TEST(SaveFiles, GoOnUnchangedAfterASettingThatChangesNothing) {
    for (std::uint64_t seed = 0; seed < trials(10); ++seed) {
        Simulation simulation(randomScene(seed, 200), {});
        for (std::uint64_t turn = 0; turn < 10; ++turn) {
            simulation.apply(randomCommand(simulation.state(), KeyedRandom(seed).keyed(turn)));
            simulation.step();
        }
        const std::string save = encodeSave(simulation.snapshot());
        EXPECT_TRUE(encodeSave(decodeSave(save, "", Words{fmt::format("seed={}", seed)})) == save) << seed;
    }
}

TEST(SaveFiles, WithTooManyGizmosAreRefusedHoweverTheKeyIsSpelled) {
    std::string scene;
    for (std::size_t i = 0; i <= mostGizmos; ++i)
        scene += "[[\"\\u0067izmo\"]]\nkind = 'probe'\nx = 1\ny = 1\n";
    std::string content;
    for (const std::string& block : {scene, std::string(), std::string()})
        appendBlock(content, block);
    EXPECT_THAT([&] { decodeSaveContent(content, "a"); },
                ThrowsMessage<InputError>(HasSubstr("a:80001: a file holds at most 20,000 gizmos")));
}

TEST(SaveFiles, EveryTruncationAndBitFlipIsRefused) {
    const std::string whole =
        encodeSave(Simulation(readScene("fill = [{shape = 'uniform', count = 9}]", ""), {}).snapshot());
    for (std::size_t size = 0; size < whole.size(); ++size)
        ASSERT_THROW(decodeSave(std::string_view(whole).substr(0, size), ""), InputError) << size;
    for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
        std::string flipped = whole;
        flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ (1 << (bit % 8)));
        ASSERT_THROW(decodeSave(flipped, ""), InputError) << bit;
    }
    EXPECT_THAT([&] { decodeSave(whole + '\n', "a.mfsave"); },
                ThrowsMessage<InputError>(HasSubstr("a.mfsave: the save is damaged")));
}

TEST(SceneFiles, HoldOnlyWhatDiffersFromTheDefaults) {
    const std::string text = R"(format = 1
description = "Two\n\"lines\""

[rules]
law = "power"
range = 24.5

[view]
heat_map = "density"

[defaults.eater]
target = 50

[[fill]]
shape = "ring"
count = 2000
radius = 405

[[gizmo]]
kind = "eater"
name = "é"
x = 0
y = 450
polarity = "negative"
target = 40
)";
    EXPECT_EQ(sceneText(readScene(text + "speed = 120\n[world]\nwidth = 1600", ""), {}), text);
    EXPECT_EQ(sceneText({}, {}), "format = 1\n");
}

TEST(SceneFiles, ReadBackAsTheSameScene) {
    std::vector<Scene> scenes;
    for (std::uint64_t seed = 0; seed < trials(20); ++seed) {
        Simulation simulation(randomScene(seed, 200), {});
        for (std::uint64_t turn = 0; turn < 20; ++turn)
            simulation.apply(randomCommand(simulation.state(), KeyedRandom(seed).keyed(turn)));
        scenes.push_back(simulation.state().scene);
    }
    for (const Scene& scene : scenes)
        for (const bool complete : {false, true})
            EXPECT_EQ(startHash(readScene(sceneText(scene, {}, complete), "")), startHash(scene))
                << describe(scene);
}

class ImageFill : public testing::Test {
protected:
    void SetUp() override {
        std::filesystem::create_directories(folder.path() / "art");
        // Grey and alpha: black, a third, white, and white but transparent.
        writePng(folder.path() / "art/bars.png", {{4, 1}, {0, 255, 85, 255, 255, 255, 255, 0}, 2});
        folder.write("a.toml", "fill = [{shape = 'image', path = 'art/bars.png', count = 4000}]");
    }

    std::string path(const std::string& name) const { return (folder.path() / name).string(); }

    ScratchFolder folder;
};

TEST_F(ImageFill, HasTheDensityOfItsBrightnessAndKeepsItsProportions) {
    std::array<double, 4> bars{};
    for (const Seen& particle : particlesOf(Simulation(openScene(path("a.toml")), {}))) {
        ++bars.at(static_cast<std::size_t>(particle.at.x / 400));
        ASSERT_LE(std::abs(particle.at.y - 450), 200);
    }
    EXPECT_THAT(bars,
                testing::ElementsAre(0, testing::DoubleNear(1000, 100), testing::DoubleNear(3000, 100), 0));
}

TEST_F(ImageFill, FollowsASceneToAnotherFolderAndLivesInsideASave) {
    const Scene scene = openScene(path("a.toml"));
    writeScene(path("art/b.toml"), scene);
    EXPECT_THAT(folder.read("art/b.toml"), HasSubstr("path = \"bars.png\""));
    writeSave(path("c.mfsave"), Simulation(scene, {}).snapshot());
    std::filesystem::remove_all(path("art"));
    writeScene(path("d.toml"), openScene(path("c.mfsave")));
    for (const char* name : {"c.mfsave", "d.toml"})
        EXPECT_EQ(startHash(openScene(path(name))), startHash(scene));
}

TEST_F(ImageFill, ThatIsMissingBlackOrNoPictureIsAClearError) {
    writePng(path("black.png"), {{1, 1}, {0, 0, 0}});
    for (const auto& [name, message] :
         {std::pair{"none.png", "cannot read"}, {"black.png", "all black"}, {"a.toml", "not a PNG"}}) {
        const std::array<std::string, 1> setting{std::string("fill.0.path=") + name};
        EXPECT_THAT([&] { openScene(path("a.toml"), setting); }, ThrowsMessage<InputError>(HasSubstr(message)));
    }
}

TEST(Log, GainsColumnsForAGizmoThatComesLaterAndKeepsNamesAsText) {
    const ScratchFolder folder;
    Simulation simulation(readScene("rules.strength = 0\nfill = [{shape = 'lattice', count = 144}]\n"
                                    "gizmo = [{kind = 'probe', name = '=1,\"', x = 100, y = 100}]",
                                    ""),
                          {});
    StepLog log(folder.path() / "log.csv", simulation.state());
    simulation.step();
    log.add(simulation);
    simulation.apply(AddGizmo{simulation.state().scene.newGizmo(gizmoKind("caster"), {100, 100})});
    simulation.apply(RemoveGizmos{{0}});
    simulation.step();
    log.add(simulation);
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
    log.commit();
    EXPECT_EQ(
        folder.read("log.csv"),
        "step,time,particles,positive,negative,births,deaths,evenness,\"probe.=1,\"\".count\",caster#1.power\n"
        "1,0.0166666667,144,144,0,0,0,2.0000,4,\n"
        "2,0.0333333333,140,140,0,0,4,1.9720,,0.2\n");
}

TEST(Evenness, IsOneForAScatterTwoForASquareLatticeAndZeroOnOneSpot) {
    const auto of = [](const std::string& fill) {
        const Simulation simulation(readScene("fill = [{" + fill + "}]", ""), {});
        return evennessOf(Torus(), simulation.engine().particles());
    };
    EXPECT_NEAR(of("shape = 'uniform', count = 50000"), 1, 0.03);
    EXPECT_NEAR(of("shape = 'lattice', count = 14400"), 2, 1e-4);
    EXPECT_NEAR(of("shape = 'disc', count = 50000, radius = 0"), 0, 1e-4);
    EXPECT_NEAR(of("shape = 'points', points = [[0, 0], [800, 450]]"), 917.88 * 2 * std::sqrt(2 / 1.44e6),
                1e-4);
}

} // namespace

} // namespace manafield::test
