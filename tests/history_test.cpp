#include "core/errors.hpp"
#include "io/catalogue.hpp"
#include "io/scene_writer.hpp"
#include "sim/history.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/random_scenes.hpp"

namespace manafield::test {

namespace {

constexpr std::size_t plenty = 100'000'000;
constexpr std::string_view busyScene = R"(
fill = [{shape = 'uniform', count = 300, polarity = 'mixed'}]
gizmo = [{kind = 'emitter', x = 5, y = 5, rate = 90}, {kind = 'eater', x = 700, y = 300, target = 2}])";

std::uint64_t hashOf(const Simulation& simulation) {
    return simulation.snapshot().hash();
}

class Rewind : public BackendTest {};

TEST_P(Rewind, ReturnsToEveryStepExactlyWhateverWasDoneOnTheWay) {
    Simulation simulation = start(busyScene);
    History history(simulation, plenty);
    std::vector<std::uint64_t> hashes;
    for (std::uint64_t turn = 0; turn < 90; ++turn) {
        const KeyedRandom random = KeyedRandom(7).keyed(turn);
        if (turn % 30 == 29) { // play on from the past
            hashes.resize(hashes.size() - 9);
            history.seek(hashes.size());
        }
        if (turn % 11 == 10)
            history.undo();
        else if (turn == 40)
            history.apply(UseEngine{{EngineKind::reference}}, {"engine"});
        else if (random.fraction() < 0.4)
            history.apply(randomCommand(simulation.state(), random), {"edit"});
        hashes.push_back(hashOf(simulation));
        history.step();
    }
    hashes.push_back(hashOf(simulation));
    ASSERT_EQ(history.timeline().extent().last + 1, hashes.size());
    for (std::uint64_t jump = 0; jump < 25; ++jump) {
        const Tick tick = jump == 24 ? hashes.size() - 1 : KeyedRandom(jump).bits() % hashes.size();
        history.seek(tick);
        ASSERT_EQ(hashOf(simulation), hashes[tick]) << "tick " << tick;
    }
}

RUN_ON(Rewind, mainBackends());

class Undo : public testing::Test {
protected:
    std::string setup() const { return sceneText(simulation.state().scene, {}); }

    Simulation simulation{openScene("eaters"), {}};
    History history{simulation, plenty};
};

TEST_F(Undo, TakesBackAnyRunOfCommandsAndRedoRepeatsThem) {
    std::vector<std::pair<std::string, std::vector<Particle>>> seen{{setup(), simulation.engine().particles()}};
    for (std::uint64_t turn = 0; turn < trials(120); ++turn) {
        const Command command = randomCommand(simulation.state(), KeyedRandom(turn));
        if (std::holds_alternative<Steer>(command))
            continue;
        history.apply(command, {"edit"});
        seen.emplace_back(setup(), simulation.engine().particles());
    }
    const auto expectAt = [&](std::size_t turn) {
        EXPECT_EQ(setup(), seen[turn].first) << turn;
        EXPECT_TRUE(simulation.engine().particles() == seen[turn].second) << turn;
    };
    for (std::size_t turn = seen.size() - 1; turn > 0; --turn) {
        history.undo();
        expectAt(turn - 1);
    }
    EXPECT_EQ(history.undoName(), "");
    for (std::size_t turn = 1; turn < seen.size(); ++turn) {
        history.redo();
        expectAt(turn);
    }
    EXPECT_EQ(history.redoName(), "");
}

TEST_F(Undo, OfADragIsOneAndLeavesTheParticlesFlowing) {
    const double before = simulation.state().scene.rules.range;
    for (const double range : {20, 21, 22}) {
        history.apply(SetRule{"range", range}, {"range", 5});
        history.step();
    }
    const std::vector<Particle> flowing = simulation.engine().particles();
    history.undo();
    EXPECT_EQ(simulation.state().scene.rules.range, before);
    EXPECT_EQ(simulation.state().step, 3);
    EXPECT_TRUE(simulation.engine().particles() == flowing);
    EXPECT_EQ(history.undoName(), "");
}

TEST_F(Undo, OfAStrokeOrALoadRestoresTheWholeEarlierState) {
    history.step();
    const std::uint64_t before = hashOf(simulation);
    for (const double x : {100, 200, 300}) {
        history.apply(EraseParticles{{{x, 400}, 80}}, {"erase", 9});
        history.step();
    }
    const std::uint64_t erased = hashOf(simulation);
    history.apply(openStart("ring"), {"open"});
    history.step();
    history.undo();
    EXPECT_EQ(hashOf(simulation), erased);
    history.undo();
    EXPECT_EQ(hashOf(simulation), before);
}

TEST_F(Undo, BringsBackAFutureThatPlayingOnGaveUp) {
    for (int step = 0; step < 10; ++step)
        history.step();
    history.apply(UseEngine{{EngineKind::reference}}, {"engine"});
    const std::uint64_t future = hashOf(simulation);
    history.seek(4);
    EXPECT_THROW(history.apply(SetRule{"range", -1.0}, {"range"}), InputError);
    EXPECT_EQ(history.timeline().extent().last, 10) << "a refused edit gives up nothing";
    history.apply(SetRule{"range", 9.0}, {"range"});
    history.step();
    EXPECT_EQ(history.timeline().extent().last, 5);
    history.undo();
    EXPECT_EQ(history.undoName(), "rewind");
    history.undo();
    EXPECT_EQ(hashOf(simulation), future);
    EXPECT_EQ(simulation.engine().kind(), EngineKind::reference);
}

TEST_F(Undo, AndRewindKeepWithinTheirBudgetAndStayExact) {
    const std::size_t budget = 6 * bytesOf(simulation.state());
    history.setBudget(budget);
    std::vector<std::uint64_t> hashes;
    for (int turn = 0; turn < 400; ++turn) {
        if (turn % 20 == 0)
            history.apply(AddParticles{{.count = 1}}, {"paint"});
        hashes.push_back(hashOf(simulation));
        history.step();
        ASSERT_LE(history.bytes(), budget);
    }
    EXPECT_EQ(history.undoName(), "paint");
    history.seek(0);
    EXPECT_LT(history.timeline().extent().now, 400);
    EXPECT_EQ(hashOf(simulation), hashes.at(history.timeline().extent().now));
}

TEST_F(Undo, PassesOverAStateTooLargeToKeep) {
    history.apply(SetRule{"range", 9.0}, {"range"});
    history.setBudget(bytesOf(simulation.state()));
    history.step();
    history.seek(0);
    EXPECT_EQ(simulation.state().step, 1);
    EXPECT_FALSE(history.apply(ClearParticles{}, {"clear"}));
    history.undo();
    EXPECT_EQ(simulation.state().census.total(), 0);
    EXPECT_NE(simulation.state().scene.rules.range, 9);
}

TEST_F(Undo, EditsThatWouldMakeAnUnreadableSceneAreRefused) {
    history.apply(SetGizmo{0, "name", "Spring"}, {});
    history.apply(SetGizmo{0, "start", 5.0}, {});
    const std::string before = setup();
    for (const Edit& edit : std::initializer_list<Edit>{
             SetGizmo{1, "name", "spring"}, SetGizmo{1, "name", "a\nb"}, SetGizmo{1, "name", "\xff"},
             SetGizmo{0, "stop", 4.0}, SetGizmo{0, "eaten", 1.0}, SetGizmo{999, "x", 1.0},
             MoveGizmo{0, {std::nan(""), 0}}})
        EXPECT_THROW(history.apply(edit, {}), InputError);
    EXPECT_EQ(setup(), before);
}

} // namespace

} // namespace manafield::test
