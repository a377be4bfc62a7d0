#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "io/scene_reader.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/random_scenes.hpp"

namespace manafield::test {

namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr std::string_view example = R"(format = 1
seed = 7

[world]
width = 800

[rules]
range = 24
law = "power"
inertia = true
limit = 5000

[defaults.eater]
target = 50

[[fill]]
shape = "ring"
count = 200
polarity = "mixed"

[[fill]]
shape = "points"
points = [[100, 100], [130.5, 100]]

[[gizmo]]
kind = "emitter"
name = "Spring"
x = 400
y = 450
polarity = "negative"
rate = 90

[[gizmo]]
kind = "eater"
x = 1
y = 2
)";

std::string complaintAbout(std::string_view text, const std::vector<std::string>& settings = {}) {
    try {
        readScene(text, "my.toml", settings);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

std::uint64_t hashOf(std::string_view text) {
    return Simulation(readScene(text, "my.toml"), {EngineKind::reference}).snapshot().hash();
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

TEST(SceneReader, ReadsEveryPart) {
    const Scene scene = readScene(example, "my.toml");
    EXPECT_EQ(scene.seed, 7);
    EXPECT_EQ(scene.world, (Torus{800, 900}));
    EXPECT_EQ(scene.rules, (Rules{.law = lawNamed("power"), .range = 24, .inertia = true}));
    EXPECT_EQ(scene.particlesAtStart(), 202);
    EXPECT_EQ(scene.gizmos.at(0)->name, "Spring");
    EXPECT_EQ(scene.gizmos.at(0)->polarity, "negative");
    EXPECT_EQ(scene.gizmos.at(0).get("rate"), 90);
    EXPECT_EQ(scene.gizmos.at(1).get("target"), 50);
    EXPECT_EQ(scene.newGizmo(gizmoKind("eater"), {0, 0}).get("target"), 50);
    EXPECT_EQ(readScene("", "empty").particlesAtStart(), 0);
}

TEST(SceneReader, ReadsAFileAsPeopleSaveAndTypeIt) {
    const std::string clean(example);
    for (const std::string& variant :
         {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "  \n\n"),
          replaced(clean, "[rules]", "[RULES]"), replaced(clean, "range", "Range"),
          replaced(clean, "\"emitter\"", "\"Emitter\""), replaced(clean, "power", "POWER"),
          replaced(clean, "5000", "5e3"), replaced(clean, "5000", "5000.0"), replaced(clean, "5000", "'5,000'"),
          replaced(clean, "5000", "\"5000\""), replaced(clean, "true", "\"True\""),
          replaced(clean, "defaults.eater", "Defaults.Eater")})
        EXPECT_EQ(hashOf(variant), hashOf(clean)) << variant;
    EXPECT_NE(hashOf(replaced(clean, "5000", "5001")), hashOf(clean));
}

TEST(SceneReader, AMistakeNamesTheFileLineAndKeyAndSuggestsAName) {
    const auto complaint = [](std::string_view from, std::string_view to) {
        return complaintAbout(replaced(std::string(example), from, to));
    };
    EXPECT_THAT(complaint("range", "rnage"),
                AllOf(HasSubstr("my.toml:8:"), HasSubstr("rules.rnage"), HasSubstr("mean 'range'")));
    EXPECT_THAT(complaint("[rules]", "[rule]"), AllOf(HasSubstr("my.toml:7:"), HasSubstr("mean 'rules'")));
    EXPECT_THAT(complaint("\"emitter\"", "\"emiter\""),
                AllOf(HasSubstr("my.toml:26:"), HasSubstr("mean 'emitter'")));
    EXPECT_THAT(complaint("\"ring\"", "\"rign\""), AllOf(HasSubstr("my.toml:17:"), HasSubstr("mean 'ring'")));
    EXPECT_THAT(complaint("kind", "knid"), AllOf(HasSubstr("my.toml:26:"), HasSubstr("mean 'kind'")));
    EXPECT_THAT(complaint("24", "-1"),
                AllOf(HasSubstr("my.toml:8:"), HasSubstr("rules.range must be a number above 0")));
    EXPECT_THAT(complaint("24", "nan"), HasSubstr("rules.range must be"));
    EXPECT_THAT(complaint("24", "true"), HasSubstr("rules.range must be"));
    EXPECT_THAT(complaint("24", ""), AllOf(HasSubstr("my.toml:8:"), HasSubstr("range =")));
    EXPECT_THAT(complaint("count = 200", "count = 2.5"), HasSubstr("fill.0.count must be a whole number"));
    EXPECT_THAT(complaint("count = 200", "count = 1e12"), HasSubstr("to 50000000"));
    EXPECT_THAT(complaint("count = 200", ""), HasSubstr("my.toml:16: fill.0 needs 'count'"));
    EXPECT_THAT(complaint("y = 2\n", ""), HasSubstr("gizmo.1 needs 'y'"));
    EXPECT_THAT(complaint("[130.5, 100]", "[130.5]"),
                HasSubstr("fill.1.points must be a list of [x, y] pairs"));
    EXPECT_THAT(complaint("130.5", "inf"), HasSubstr("fill.1.points"));
    EXPECT_THAT(complaint("format = 1", "format = 2"), HasSubstr("newer manafield"));
    EXPECT_THAT(complaint("seed = 7", "range = 7"), HasSubstr("rules.range"));
    EXPECT_THAT(complaint("range = 24", "range = 24\nRange = 25"), HasSubstr("given twice"));
    EXPECT_THAT(complaint("x = 1\n", "x = 1\nname = 'spring'\n"), HasSubstr("two gizmos are named"));
}

TEST(SceneReader, SettingsOverrideAnyKey) {
    const std::vector<std::string> settings{"seed=9",
                                            "Rules.Range = 12",
                                            "rules.law=exponential",
                                            "rules.inertia=false",
                                            "world.height=3e3",
                                            "gizmo.spring.rate=5",
                                            "gizmo.1.speed=1",
                                            "fill.0.count=1_000",
                                            "fill.0.shape=disc",
                                            "fill.1.points=[[1, 2]]",
                                            "defaults.deleter.radius=8"};
    const Scene scene = readScene(example, "my.toml", settings);
    EXPECT_EQ(scene.seed, 9);
    EXPECT_EQ(scene.rules, Rules{.range = 12});
    EXPECT_EQ(scene.world.height, 3000);
    EXPECT_EQ(scene.gizmos.at(0).get("rate"), 5);
    EXPECT_EQ(scene.gizmos.at(1).get("speed"), 1);
    EXPECT_EQ(scene.fills.at(0).shape, Shape::disc);
    EXPECT_EQ(scene.particlesAtStart(), 1001);
    EXPECT_EQ(scene.newGizmo(gizmoKind("deleter"), {0, 0}).get("radius"), 8);
}

TEST(SceneReader, ABadSettingIsNamed) {
    EXPECT_THAT(complaintAbout(example, {"rules.rang=3"}),
                AllOf(HasSubstr("--set rules.rang=3"), HasSubstr("mean 'range'")));
    EXPECT_THAT(complaintAbout(example, {"rule.range=3"}), HasSubstr("mean 'rules'"));
    EXPECT_THAT(complaintAbout(example, {"gizmo.sprig.rate=3"}), HasSubstr("mean 'Spring'"));
    EXPECT_THAT(complaintAbout(example, {"fill.2.count=3"}), HasSubstr("no fill '2'"));
    EXPECT_THAT(complaintAbout(example, {"rules.range=1,5"}), HasSubstr("not '1,5'"));
    EXPECT_THAT(complaintAbout(example, {"rules.range"}), HasSubstr("KEY=VALUE"));
    EXPECT_THAT(complaintAbout(example, {"rules=3"}), HasSubstr("is a table"));
}

TEST(BuiltInScenes, AllOpenAndSayWhatTheyShow) {
    const std::vector<BuiltInScene> scenes = builtInScenes();
    EXPECT_EQ(scenes.front().name, "playground");
    for (const BuiltInScene& scene : scenes)
        EXPECT_NE(openScene(scene.name).description, "") << scene.name;
    EXPECT_EQ(openScene("Classic").rules,
              (Rules{.law = lawNamed("power"), .strength = 400, .range = 5, .limit = 1200}));
}

TEST(BuiltInScenes, ThePlaygroundNeverGoesStill) {
    Simulation simulation(openScene("playground"), {EngineKind::cpu});
    EXPECT_EQ(simulation.state().census.total(), 2000);
    advance(simulation, 60 * 120);
    const std::uint64_t annihilated = simulation.state().removed.at("annihilation");
    advance(simulation, 60);
    EXPECT_GT(simulation.state().removed.at("annihilation"), annihilated + 50);
}

} // namespace

} // namespace manafield::test
