// Finding rulesets: Randomise, Mutate, the Table tab, and copying and pasting.
#include "app/input/ruleset_actions.hpp"
#include "io/catalogue.hpp"
#include "sim/evenness.hpp"
#include "tests/support/desktop.hpp"
#include "tests/support/editor.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/random_scenes.hpp"

namespace manafield::test {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Particles have gathered into shapes, and still move.
bool alive(const Simulation& simulation) {
    const Scene& scene = simulation.state().scene;
    const std::vector<Particle> particles = simulation.engine().particles();
    double speeds = 0;
    for (const Particle& particle : particles)
        speeds += glm::length(particle.velocity);
    return clumpingOf(scene.world, particles) > 1.3 &&
           speeds / static_cast<double>(particles.size()) > 0.03 * scene.rules.range;
}

TEST(Randomise, GivesSomethingAliveMostTimesAtAnyDensity) {
    for (std::size_t generator = 0; generator < generatorNames.size(); ++generator) {
        std::uint64_t living = 0;
        for (std::uint64_t seed = 0; seed < trials(6); ++seed) {
            Simulation simulation(Scene{.world = seed % 2 == 0 ? Torus() : Torus{9000, 20000},
                                        .fills = {{.count = 700 + seed % 3 * 1500}}},
                                  {});
            simulation.apply(
                randomised(simulation.state(), static_cast<Generator>(generator), KeyedRandom(seed)));
            advance(simulation, 600);
            living += alive(simulation) ? 1U : 0U;
        }
        EXPECT_GE(living, trials(4)) << generatorNames.at(generator);
        fmt::print("{}: {} of {} are alive.\n", generatorNames.at(generator), living, trials(6));
    }
}

TEST(Mutate, AlwaysChangesALittleAndKeepsASymmetricTableSo) {
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        const Rules before =
            seed % 2 == 0 ? Rules() : randomised({}, Generator::symmetric, KeyedRandom(seed)).rules;
        const PolarityTable table = mutated(before, KeyedRandom(seed)).polarities;
        EXPECT_NE(table, before.polarities);
        for (const Polarity own : table.all())
            for (const Polarity other : table.all()) {
                EXPECT_EQ(table[own].push[other], table[other].push[own]);
                EXPECT_NEAR(table[own].push[other], before.polarities[own].push[other], 0.36);
            }
    }
}

class Discovery : public EditorTest {};

TEST_F(Discovery, RandomiseAndMutateAreOneKeyAndOneUndoEach) {
    open("fill = [{shape = 'uniform', count = 600}]\ngizmo = [{kind = 'emitter', x = 5, y = 5, polarity = "
         "'negative'}]");
    act("r");
    const Rules random = state().scene.rules;
    EXPECT_EQ(state().census, (Census{100, 100, 100, 100, 100, 100}));
    EXPECT_EQ(state().scene.gizmos.at(0)->polarity, "b");
    act("m");
    EXPECT_NE(state().scene.rules, random);
    act("ctrl+z");
    EXPECT_EQ(state().scene.rules, random);
    act("f5");
    EXPECT_EQ(state().census, (Census{100, 100, 100, 100, 100, 100}));
    act("ctrl+z ctrl+z");
    EXPECT_EQ(close().hash(), Simulation(openStart(folder.path() / "scene.toml"), {}).snapshot().hash());
}

TEST_F(Discovery, TheBrushAndTheGizmoKeysTakeAnyPolarity) {
    open("polarity = [{name = 'a'}, {name = 'b'}, {name = 'c'}]");
    act("b 500,100 left 600,100 right 700,100 right 900,500 - b 900,600 - alt+=");
    EXPECT_EQ(state().census, (Census{0, 1, 2}));
    ASSERT_THAT(gizmos(), ElementsAre("emitter 900 600"));
    EXPECT_EQ(state().scene.gizmos.front()->polarity, "a");
}

TEST_F(Discovery, TextThatIsNoRulesetChangesNothing) {
    open();
    for (const char* text :
         {"", "hello", "[rules]\nrnage = 4", "[[polarty]]\nname = 'a'\n[rules]\nrange = 4"}) {
        app::pasteRuleset(editor(), text);
        settle();
        EXPECT_THAT(notice(), HasSubstr("the clipboard"));
        EXPECT_EQ(state().scene.rules, Rules());
    }
}

class WindowTable : public DesktopTest {
protected:
    void drag(const std::string& from, int right) {
        act(fmt::format("mousemove {} mousedown 1 sleep 0.2 mousemove_relative -- {} 0 sleep 0.2 mouseup 1",
                        from, right));
    }

    Rules rulesOnQuitting() {
        quit();
        return openScene(folder.path() / "end.toml").rules;
    }
};

TEST_F(WindowTable, CellsAndHandlesAreDraggedAndPolaritiesAddedNamedAndRemoved) {
    openPaused("rules = {law = 'tent', range = 60, core = 20}\nfill = [{shape = 'uniform', count = 90}]",
               {"--out", "end.toml", "--out", "end.mfsave"});
    click({"Table", "Add", "Mix", "name"});
    enter("fire");
    drag(whereIs("fire.push.positive"), -40);
    click({"negative.meets.fire", "negative.meets.fire"});
    drag(whereIs("force curve", 0.6), -65);
    click({"positive row", "Remove"});
    awaitState("notice", "Removed 'positive'");
    act("key ctrl+z");
    const Rules rules = rulesOnQuitting();
    const Polarity fire = rules.polarities.named("fire");
    EXPECT_EQ(rules.polarities[fire].push[positive], -0.5);
    EXPECT_EQ(rules.polarities[negative].meets[fire], fire);
    EXPECT_NEAR(rules.range, 40, 2);
    EXPECT_EQ(Simulation(openStart(folder.path() / "end.mfsave"), {}).state().census, (Census{30, 30, 30}));
}

TEST_F(WindowTable, ARulesetGoesThroughTheClipboard) {
    openPaused("rules.range = 44\npolarity = [{name = 'a', push.b = 0.3}, {name = 'b'}, {name = 'c'}]",
               {"--out", "end.toml"});
    const Rules rules = openScene(folder.path() / "scene.toml").rules;
    act("key ctrl+c r");
    awaitState("notice", "New rules");
    act("key ctrl+v");
    awaitState("notice", "Pasted");
    EXPECT_EQ(rulesOnQuitting(), rules);
}

} // namespace

} // namespace manafield::test
