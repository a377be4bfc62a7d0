// The table of polarities, the core, the tent law and reactions, on every engine.
#include "io/save.hpp"
#include "sim/history.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/random_scenes.hpp"
#include <fmt/format.h>

namespace manafield::test {

namespace {

using testing::ElementsAre;

class PolarityRules : public BackendTest {
protected:
    /// A particle of a at 100, and one of b to the right of it.
    static Simulation pairOf(const std::string& rules, const std::string& a, const std::string& b,
                             double apart) {
        return start(
            fmt::format("rules = {{{}}}\npolarity = [{{name = 'a', {}}}, {{name = 'b', {}}}, {{name = 'c'}}]\n"
                        "fill = [{{shape = 'points', polarity = 'mixed', points = [[100, 100], [{}, 100]]}}]",
                        rules, a, b, 100 + apart));
    }

    static void expectSpeeds(Simulation simulation, double first, double second) {
        simulation.step();
        const std::vector<Seen> pair = particlesOf(simulation);
        EXPECT_NEAR(pair.at(0).velocity.x, first, 0.03);
        EXPECT_NEAR(pair.at(1).velocity.x, second, 0.03);
    }

    static std::vector<std::string> namesIn(const Simulation& simulation) {
        std::vector<std::string> names;
        for (const Seen& particle : particlesOf(simulation))
            names.push_back(simulation.state().scene.rules.polarities[particle.polarity].name);
        return names;
    }
};

TEST_P(PolarityRules, OneChasesTheOtherWhereTheTableIsNotSymmetric) {
    expectSpeeds(pairOf("", "push.b = -1", "push.a = 1", 30), 22.0728, 22.0728);
    expectSpeeds(pairOf("attraction = 0.5", "push.b = -1", "push.a = 1", 30), 11.0364, 22.0728);
    expectSpeeds(pairOf("", "push = {}", "push.a = 2", 30), 0, 44.1455);
}

TEST_P(PolarityRules, TheTentRisesFromTheCoreAndEndsAtTheRange) {
    for (const auto& [apart, speed] :
         {std::pair{50.0, 55.7143}, {52.0, 60.0}, {73.0, 15.0}, {81.0, 0.0}, {12.0, -30.0}})
        expectSpeeds(pairOf("law = 'tent', range = 80, core = 24", "push.b = -1", "push.a = -1", apart), speed,
                     -speed);
}

TEST_P(PolarityRules, TheCorePushesWhateverTheTableAndTheStrength) {
    expectSpeeds(pairOf("core = 24", "push.b = 0", "push.a = 0", 12), -30, 30);
    expectSpeeds(pairOf("core = 24, strength = 0", "push.b = -1", "push.a = 1", 12), -30, 30);
    expectSpeeds(pairOf("core = 40, core_strength = 120", "push.b = -1", "push.a = 1", 30), -7.9272, 52.0728);
}

TEST_P(PolarityRules, CrowdTakesTheSlopesOfTheCoreAndTheTent) {
    // Crowd is 1/120 of 6000 / 24, and then of 2 * 6720 / 56.
    expectSpeeds(pairOf("core = 24, core_strength = 6000, max_speed = 1e4", "push.b = 0", "push.a = 0", 23),
                 -120, 120);
    expectSpeeds(pairOf("law = 'tent', range = 80, core = 24, strength = 6720, max_speed = 1e4", "push.b = 1",
                        "push.a = 0", 79),
                 -120, 0);
}

TEST_P(PolarityRules, EachOfAMeetingBecomesWhatItsOwnTableSays) {
    for (const auto& [a, b, names] :
         std::vector<std::tuple<std::string, std::string, std::vector<std::string>>>{
             {"meets.b = 'c'", "meets.a = 'a'", {"c", "a"}},
             {"meets.b = 'b'", "meets = {}", {"b", "b"}},
             {"meets = {}", "meets.a = 'none'", {"a"}},
             {"meets.b = 'none'", "meets.a = 'none'", {}},
             {"meets.c = 'none'", "meets.b = 'none'", {"a", "b"}}}) {
        Simulation simulation = pairOf("", a, b, 3);
        simulation.step();
        EXPECT_EQ(namesIn(simulation), names) << a;
        EXPECT_EQ(simulation.state().removed,
                  names.size() == 2 ? Ledger()
                                    : (Ledger{{names.empty() ? "annihilation" : "meeting", 2 - names.size()}}))
            << a;
    }
}

TEST_P(PolarityRules, AParticleThatChangesKeepsItsIdPlaceAndVelocity) {
    Simulation plain = pairOf("inertia = true", "push.b = 1", "push.a = 1", 3);
    Simulation changing = pairOf("inertia = true", "push.b = 1, meets.b = 'c'", "push.a = 1", 3);
    changing.events().watch();
    plain.step();
    changing.step();
    const Seen before = particlesOf(plain).front();
    const Seen after = particlesOf(changing).front();
    EXPECT_EQ(after.id, before.id);
    EXPECT_LT(glm::distance(after.at, before.at) + glm::distance(after.velocity, before.velocity), 1e-4);
    EXPECT_LT(after.velocity.x, -0.4);
    const std::vector<Event> events = changing.events().take();
    ASSERT_EQ(events.size(), 1);
    EXPECT_EQ(events.front().name, "meeting");
    EXPECT_EQ(events.front().polarity, 3);
}

TEST_P(PolarityRules, APolarityCanMeetItsOwnKindAndPassesOverThoseWithNoEntry) {
    Simulation simulation = start("rules.strength = 0\npolarity = [{name = 'a', meets.a = 'b'}, {name = 'b'}]\n"
                                  "fill = [{shape = 'points', points = [[9, 9], [12, 9], [500, 9]]}, {shape = "
                                  "'points', polarity = 'b', points = [[10, 9]]}]");
    simulation.step();
    EXPECT_THAT(namesIn(simulation), ElementsAre("b", "b", "a", "b"));
}

TEST_P(PolarityRules, GizmosActOnThePolarityThatTheyName) {
    const auto after = [](const std::string& gizmo) {
        Simulation simulation = start(
            "rules.strength = 0\npolarity = [{name = 'a'}, {name = 'b'}, {name = 'c'}]\n"
            "fill = [{shape = 'points', polarity = 'mixed', points = [[105, 100], [110, 100], [115, 100]]}]\n"
            "[[gizmo]]\nx = 100\ny = 100\n" +
            gizmo);
        simulation.step();
        return simulation;
    };
    for (const char* taker : {"kind = 'deleter'\npolarity = 'B'", "kind = 'drain'\nrate = 600\npolarity = 'b'",
                              "kind = 'caster'\npolarity = 'b'", "kind = 'eater'\nprey = 'b'"})
        EXPECT_THAT(namesIn(after(taker)), ElementsAre("a", "c")) << taker;
    EXPECT_THAT(namesIn(after("kind = 'eater'\npolarity = 'c'")), ElementsAre("c"));
    EXPECT_EQ(after("kind = 'probe'\npolarity = 'c'").state().scene.at(0).get("count"), 1);
    for (const char* kind : {"attractor", "repulsor", "pusher"})
        for (const Seen& particle : particlesOf(after(fmt::format("kind = '{}'\npolarity = 'c'", kind))))
            EXPECT_EQ(particle.velocity.x != 0, particle.id == 2) << kind;
}

TEST_P(PolarityRules, ASnakePoursBackEachPolarityThatItAteEvenAfterASave) {
    Simulation simulation =
        start("rules.strength = 0\npolarity = [{name = 'a'}, {name = 'b'}, {name = 'c'}, {name = 'd'}]\n"
              "fill = [{shape = 'disc', polarity = 'mixed', count = 22, x = 210, y = 210, radius = 5}]\n"
              "gizmo = [{kind = 'snake', x = 210, y = 210, player = true, pace = 6}]\nwall = [{x = 250, y = "
              "210, width = 20, height = 20}]");
    simulation.apply(Steer{0, 0});
    simulation.step();
    ASSERT_EQ(simulation.state().census.total(), 0);
    simulation.restore(decodeSave(encodeSave(simulation.snapshot()), "test"));
    simulation.apply(UseRuleset::removing(simulation.state().scene, negative));
    advance(simulation, 25);
    EXPECT_EQ(simulation.state().census, (Census{6, 5, 5}));
}

TEST_P(PolarityRules, EachCountIsWhatEnteredItLessWhatLeft) {
    for (std::uint64_t seed = 0; seed < trials(3); ++seed) {
        Simulation simulation = start(withRandomTable(randomScene(seed, 200)));
        for (std::uint64_t turn = 0; turn < 24; ++turn) {
            simulation.apply((turn % 4 == 3 ? randomRulesetCommand : randomCommand)(
                simulation.state(), KeyedRandom(seed).keyed(turn)));
            simulation.step();
            const State& state = simulation.state();
            Census census;
            for (const Seen& particle : particlesOf(simulation))
                ++census[particle.polarity];
            ASSERT_EQ(census, state.census);
            ASSERT_EQ(census.total(), totalOf(state.created) - totalOf(state.removed));
            for (const Polarity polarity : state.scene.rules.polarities.all()) {
                const Account& account = state.accounts.at(indexOf(polarity));
                ASSERT_EQ(census[polarity], totalOf(account.entered) - totalOf(account.left))
                    << seed << ", " << turn;
            }
        }
    }
}

TEST_P(PolarityRules, ResumeRewindAndUndoAreExactAcrossEditsOfTheTable) {
    Simulation simulation =
        start(withRandomTable({.seed = 4, .rules = {.annihilation = 40}, .fills = {{.count = 150}}}));
    History history(simulation, 100'000'000);
    std::vector<std::uint64_t> hashes;
    for (std::uint64_t turn = 0; turn < 30; ++turn) {
        const std::uint64_t before = simulation.snapshot().hash();
        history.apply(
            (turn % 3 == 2 ? randomCommand : randomRulesetCommand)(simulation.state(), KeyedRandom(turn)),
            {"edit"});
        hashes.push_back(simulation.snapshot().hash());
        if (turn % 3 != 2) {
            history.undo();
            ASSERT_EQ(simulation.snapshot().hash(), before) << turn;
            history.redo();
        }
        if (turn % 10 == 9) {
            Simulation resumed(Restore{std::make_shared<const Snapshot>(
                                   decodeSave(encodeSave(simulation.snapshot()), "test"))},
                               choice());
            resumed.step();
            history.step();
            ASSERT_EQ(resumed.snapshot().hash(), simulation.snapshot().hash()) << turn;
        } else {
            history.step();
        }
    }
    for (const Tick tick : {17U, 3U, 29U, 0U, 22U}) {
        history.seek(tick);
        EXPECT_EQ(simulation.snapshot().hash(), hashes.at(tick)) << tick;
    }
}

RUN_ON(PolarityRules, allBackends());

class Chances : public BackendTest {
protected:
    /// The reference takes seconds for one step of 10,000 particles.
    static double count() { return GetParam().kind == EngineKind::reference ? 300 : 10'000; }
};

TEST_P(Chances, OneInEIsLeftAfterALifetime) {
    for (const char* becomes : {"none", "ash"}) {
        Simulation simulation = start(fmt::format(
            "rules = {{strength = 0, range = 1, timestep = 0.05}}\nfill = [{{shape = 'uniform', count = {}}}]\n"
            "polarity = [{{name = 'fire', lifetime = 2, becomes = '{}'}}, {{name = 'ash'}}]",
            count(), becomes));
        advance(simulation, 40);
        const State& state = simulation.state();
        EXPECT_NEAR(state.census[positive], 0.3679 * count(), 1.5 * std::sqrt(count()));
        EXPECT_EQ(state.accounts.front().left.at("lifetime"), count() - state.census[positive]);
        EXPECT_EQ(state.census.total(), becomes == std::string("ash") ? count() : state.census[positive]);
    }
}

TEST_P(Chances, OneInEOfClosePairsHasNotMetAfterTheMeetingTime) {
    Scene scene{.rules = {.strength = 0, .range = 1, .annihilation = 2, .meetingTime = 0.5}};
    std::vector<Point> points;
    for (int pair = 0; pair < count() / 2; ++pair)
        for (const double side : {0, 1})
            points.push_back(Point(pair % 100, pair / 100) * 10.0 + side);
    scene.fills = {Fill::ofPoints(points, "mixed")};
    Simulation simulation = start(scene);
    advance(simulation, 30);
    EXPECT_NEAR(simulation.state().census[negative], 0.3679 * count() / 2, 1.5 * std::sqrt(count() / 2));
    EXPECT_EQ(simulation.state().census[negative], simulation.state().census[positive]);
}

RUN_ON(Chances, eachEngine());

} // namespace

} // namespace manafield::test
