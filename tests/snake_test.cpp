#include "gizmos/snake/snake.hpp"
#include "io/catalogue.hpp"
#include "io/save.hpp"
#include "io/scene_reader.hpp"
#include "sim/history.hpp"
#include "tests/support/engines.hpp"

#include <fmt/format.h>

namespace manafield::test {

namespace {

using testing::ElementsAre;

/// A tick a step, with the player's head on tile 10, 10.
class Snakes : public BackendTest {
protected:
    void open(const std::string& others = "", const std::string& rest = "", const std::string& own = "") {
        simulation_.emplace(
            start(fmt::format("rules = {{strength = 0, annihilation = 0}}\ndefaults.snake.pace = 60\n"
                              "gizmo = [{{kind = 'snake', x = 210, y = 210, player = true{}}}, {}]\n{}",
                              own, others, rest)));
        simulation().events().watch();
    }

    /// w, a, s and d turn, f fires, and a dot is a step.
    void play(std::string_view keys) {
        for (const char key : keys)
            if (key == '.')
                simulation().step();
            else
                simulation().apply(Steer{0, static_cast<int>(std::string_view("dsawf").find(key))});
    }

    Simulation& simulation() { return simulation_.value(); }
    const State& state() { return simulation().state(); }
    double get(std::string_view key, std::uint64_t id = 0) { return state().scene.at(id).get(key); }
    Tile head() { return TileGrid(Torus()).tileOf(state().scene.at(0)->position()); }

    bool announced(std::string_view name) {
        const std::vector<Event> events = simulation().events().take();
        return std::any_of(events.begin(), events.end(),
                           [&](const Event& event) { return event.name == name; });
    }

    /// Twenty particles that a shot can draw on, and the head cannot reach.
    const std::string pool = "fill = [{shape = 'disc', x = 210, y = 255, radius = 8, count = 20}]\n";

private:
    std::optional<Simulation> simulation_;
};

TEST_P(Snakes, WaitForTheFirstKeyKeepTheirPaceWrapAndCannotReverse) {
    open("", "", ", pace = 30");
    play("....");
    EXPECT_EQ(head(), Tile(10, 10));
    play("a....");
    EXPECT_EQ(head(), Tile(12, 10));
    play("wa....");
    EXPECT_EQ(head(), Tile(11, 9)) << "a quick U-turn takes two ticks";
    play("d........................");
    EXPECT_EQ(head(), Tile(79, 9));
    EXPECT_THAT(state().scene.at(0).onTiles()->tiles, ElementsAre(Tile(0), Tile(1, 0), Tile(2, 0), Tile(3, 0)));
}

TEST_P(Snakes, GrowOnManaAndPourAllOfItBackOnAWall) {
    open("", "fill = [{shape = 'disc', x = 250, y = 210, radius = 5, count = 25, polarity = 'mixed'}]\n"
             "wall = [{x = 350, y = 210, width = 20, height = 20}]");
    play("d......");
    EXPECT_EQ(state().census.total(), 0);
    EXPECT_EQ(get("segments"), 6);
    play(".");
    EXPECT_EQ(get("alive"), 0);
    EXPECT_EQ(state().census, (Census{13, 12}));
    for (const Seen& particle : particlesOf(simulation()))
        EXPECT_TRUE(particle.at.x > 220 && particle.at.x < 340 && std::abs(particle.at.y - 210) < 10);
    EXPECT_TRUE(announced("snake_death"));
}

TEST_P(Snakes, MayFollowTheirTailButDieOnTheirBodyOrAnotherSnake) {
    open();
    play("s.a.w.d.s.");
    EXPECT_EQ(get("alive"), 1);
    open("", "", ", length = 5");
    play("s.a.w.");
    EXPECT_EQ(get("alive"), 0);
    open("{kind = 'snake', x = 250, y = 250, heading = 'down', player = true}");
    play("d..");
    EXPECT_EQ(get("alive"), 0);
    EXPECT_EQ(get("alive", 1), 1);
}

TEST_P(Snakes, EatFoodByAnyOfItsTilesAndItReappearsOnOpenGround) {
    open("{kind = 'food', x = 230, y = 190, size = 2, value = 3}",
         "wall = [{x = 1000, y = 0, width = 1200, height = 900}]");
    play("d.");
    EXPECT_TRUE(announced("food_eaten"));
    play(".....");
    EXPECT_EQ(get("segments"), 7);
    EXPECT_EQ(get("score"), 30);
    EXPECT_EQ(get("present", 1), 1);
    EXPECT_LT(get("x", 1), 380);
    EXPECT_NE(state().scene.at(1)->position(), Point(230, 190));
}

TEST_P(Snakes, VenomBreaksOneWallTileWhichARestartMends) {
    open("", pool + "wall = [{x = 500, y = 210, width = 40, height = 100}]");
    play("f....");
    EXPECT_EQ(state().scene.walls.count(), 9);
    EXPECT_EQ(state().census.total(), 0);
    EXPECT_EQ(get("shots_used"), 1);
    simulation().apply(simulation()
                           .apply(SetWalls{state().scene.walls.knockedDown})
                           .inverse.value()); // painted over, and undone
    EXPECT_EQ(state().scene.walls.count(), 9);
    EXPECT_EQ(state().sceneToKeep().walls.count(), 10);
    simulation().apply(ResizeWorld{{1600, 900, 10}});
    simulation().apply(Restart{});
    EXPECT_EQ(state().scene.walls.count(), 40);
}

TEST_P(Snakes, AShotFollowsATurnThatIsWaitingForItsTick) {
    open("", pool + "wall = [{x = 210, y = 110, width = 20, height = 20}]", ", pace = 2");
    play("wf............");
    EXPECT_TRUE(state().scene.walls.empty());
}

TEST_P(Snakes, VenomCollectsFoodOnItsWayAndKillsASnakeByItsTail) {
    open("{kind = 'food', x = 330, y = 210, value = 2, delay = 9}, {kind = 'food', x = 370, y = 210, value = "
         "0, venom = 2, delay = 9},"
         "{kind = 'snake', x = 450, y = 270, heading = 'down', player = true}",
         pool);
    play("f....");
    EXPECT_EQ(get("alive", 3), 0);
    EXPECT_EQ(get("score"), 20 + 50);
    EXPECT_EQ(get("shots_used"), 0) << "the power-up";
}

TEST_P(Snakes, VenomFliesLessFarOnThinManaAndFizzlesOnNone) {
    for (const auto& [cost, reaches] : {std::pair{40, true}, {45, false}}) {
        open("", pool + "wall = [{x = 410, y = 210, width = 20, height = 20}]",
             fmt::format(", shot_cost = {}", cost));
        play("f...");
        EXPECT_EQ(state().scene.walls.empty(), reaches) << cost;
    }
    open("", "", ", venom = 1");
    play("f.");
    EXPECT_TRUE(announced("fizzle"));
    play("f.");
    EXPECT_FALSE(announced("fizzle")) << "no charge is left";
}

RUN_ON(Snakes, eachEngine());

Simulation onCpu(const std::string& text) {
    return {readScene(text, "test"), {}};
}

TEST(Pilot, FindsFoodRoundAWallAndManaFarAway) {
    Simulation simulation =
        onCpu("rules.strength = 0\nfill = [{shape = 'disc', x = 1300, y = 700, radius = 4, count = 9}]\n"
              "wall = [{x = 290, y = 210, width = 20, height = 140}]\n"
              "gizmo = [{kind = 'snake', x = 210, y = 210, pace = 60}, {kind = 'food', x = 350, y = 210, delay "
              "= 99}]");
    advance(simulation, 18);
    EXPECT_EQ(simulation.state().scene.at(0).get("score"), 10);
    advance(simulation, 70);
    EXPECT_EQ(simulation.state().scene.at(0).get("held_positive"), 9);
}

TEST(Pilot, SurvivesADungeonThatItWouldHitAtOnceGoingStraight) {
    Scene scene = openScene("dungeon");
    AnyGizmo& snake = scene.gizmos.emplace_back(scene.newGizmo(gizmoKind("snake"), {570, 210}));
    snake.set("pace", 60);
    snake.set("appetite", 200);
    Simulation simulation(scene, {});
    advance(simulation, 600);
    EXPECT_EQ(simulation.state().scene.gizmos.back().get("alive"), 1);
}

TEST(Pilot, CrossesAnEmptyWorldForFood) {
    Simulation simulation = onCpu("gizmo = [{kind = 'snake', x = 210, y = 210, pace = 60}, {kind = 'food', x = "
                                  "900, y = 630, delay = 99}]");
    advance(simulation, 70);
    EXPECT_EQ(simulation.state().scene.at(0).get("score"), 10);
}

TEST(Food, StaysInItsRoomAndLeavesAWallThatIsPaintedOverIt) {
    Simulation simulation =
        onCpu("wall = [{x = 10, y = 0, width = 20, height = 900}, {x = 210, y = 0, width = 20, height = 900}]\n"
              "gizmo = [{kind = 'food', x = 99, y = 5, lifetime = 0.02}, {kind = 'food', x = 210, y = 5}]");
    for (int step = 0; step < 60; ++step) {
        simulation.step();
        ASSERT_LT(simulation.state().scene.at(0)->x, 200);
    }
    EXPECT_NE(simulation.state().scene.at(1)->x, 210);
}

TEST(Food, VanishesAboutOnceALifetime) {
    Simulation simulation = onCpu("gizmo = [{kind = 'food', x = 5, y = 5, lifetime = 0.5}]");
    simulation.events().watch();
    advance(simulation, 6000);
    EXPECT_NEAR(static_cast<double>(simulation.events().take().size()), 200, 40);
}

TEST(SnakeGame, AScriptedGameScoresEndsRewindsAndRestarts) {
    Simulation simulation(openScene("snake"), {});
    History history(simulation, 100'000'000);
    const auto snake = [&] { return playersSnake(simulation.state().scene.gizmos); };
    const auto run = [&](int steps) {
        for (int step = 0; step < steps; ++step)
            history.step();
    };
    const std::uint64_t opening = simulation.snapshot().hash();
    history.apply(Steer{0, static_cast<int>(SnakeInput::right)}, {});
    run(90); // over the food ahead
    EXPECT_GE(snake()->score, 10);
    history.apply(Steer{0, static_cast<int>(SnakeInput::fire)}, {});
    run(3);
    EXPECT_EQ(snake()->charges(), 2);
    const Snapshot middle = simulation.snapshot();
    run(50);
    history.apply(Steer{0, static_cast<int>(SnakeInput::up)}, {});
    run(150); // into the wall above
    EXPECT_FALSE(snake()->alive);
    EXPECT_EQ(history.undoName(), "") << "moves are not edits";
    const State& state = simulation.state();
    EXPECT_EQ(state.census.total(), totalOf(state.created) - totalOf(state.removed));

    Simulation resumed(Restore{std::make_shared<const Snapshot>(decodeSave(encodeSave(middle), ""))}, {});
    advance(resumed, 50);
    resumed.apply(Steer{0, static_cast<int>(SnakeInput::up)});
    advance(resumed, 150);
    EXPECT_EQ(resumed.snapshot().hash(), simulation.snapshot().hash());
    history.seek(93);
    EXPECT_EQ(simulation.snapshot().hash(), middle.hash());
    history.apply(Restart{}, {"restart"});
    EXPECT_EQ(simulation.snapshot().hash(), opening);
}

} // namespace

} // namespace manafield::test
