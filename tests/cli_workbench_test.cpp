#include "io/catalogue.hpp"
#include "io/image.hpp"
#include "sim/simulation.hpp"
#include "tests/support/process.hpp"

#include <gmock/gmock.h>

namespace manafield::test {

namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class CliWorkbench : public testing::Test {
protected:
    void SetUp() override {
        folder.write("even.toml", "fill = [{shape = 'uniform', count = 2000}]");
        folder.write("small.toml",
                     "world = {width = 800, height = 600}\nfill = [{shape = 'uniform', count = 600}]");
    }

    Finished run(const std::string& words) const {
        std::istringstream stream(words + " --engine cpu");
        return Process(manafield({std::istream_iterator<std::string>(stream), {}}), folder.path()).wait();
    }

    double halfRefillOf(const std::string& words) const {
        return run("measure --json " + words).json()["half_refill_s"];
    }

    ScratchFolder folder;
};

TEST_F(CliWorkbench, MeasureGivesTheKnownTimesAndACurve) {
    const nlohmann::json found = run("measure even.toml --json --out a.png --out a.svg --out a.csv").json();
    EXPECT_NEAR(found["half_refill_s"], 0.33, 0.03);
    EXPECT_GT(found["ninety_refill_s"], 2 * found["half_refill_s"].get<double>());
    EXPECT_GT(found["half_refill_sd"], 0);
    EXPECT_GT(found["evenness"], 1.9);
    EXPECT_NEAR(halfRefillOf("even.toml --set rules.strength=6"), 3.1, 0.3);
    EXPECT_EQ(readImage(folder.path() / "a.png", 3).size, glm::ivec2(1600, 1000));
    EXPECT_THAT(folder.read("a.svg"), AllOf(HasSubstr(">time (s)<"), HasSubstr("<polyline")));
    EXPECT_THAT(folder.read("a.csv"), testing::StartsWith("time_s,share\n0,0\n"));
}

TEST_F(CliWorkbench, LongerStepsForASlowFieldChangeItsTimesLittle) {
    folder.write("probed.toml", folder.read("small.toml") +
                                    "\ngizmo = [{kind = 'probe', x = 0, y = 0}]"); // holds the timestep
    const std::string options = " --set rules.range=14 --radius 60";
    const nlohmann::json quick = run("measure --json small.toml" + options).json();
    const nlohmann::json exact = run("measure --json probed.toml" + options).json();
    for (const char* figure : {"half_refill_s", "drain_per_s"})
        EXPECT_NEAR(quick[figure].get<double>() / exact[figure].get<double>(), 1, 0.1) << figure;
}

TEST_F(CliWorkbench, TheDrainRateIsWhatADeleterTakesWhileRegrowthHoldsTheCount) {
    const double rate = run("measure small.toml --json --radius 60").json()["drain_per_s"];
    folder.write("drained.toml", folder.read("small.toml") +
                                     "\nrules = {limit = 600, regrowth = 1e4}\n"
                                     "gizmo = [{kind = 'deleter', x = 0, y = 0, radius = 60}]");
    const auto deletedBy = [&](const std::string& seconds) {
        return run("run drained.toml --json --seconds " + seconds).json()["removed"]["deleter"].get<double>();
    };
    EXPECT_NEAR(rate / ((deletedBy("30") - deletedBy("10")) / 20), 1, 0.08);
}

TEST_F(CliWorkbench, MeasureSaysWhenALevelIsNeverReachedOrNothingIsThere) {
    const nlohmann::json still = run("measure small.toml --set rules.strength=0 --json").json();
    EXPECT_TRUE(still["half_refill_s"].is_null() && still["ninety_refill_s"].is_null());
    EXPECT_THAT(run("measure small.toml --radius 200 --seconds 9").out,
                AllOf(HasSubstr("90% full    not reached in 9 s"), HasSubstr("refills only to about 74%")));
    EXPECT_THAT(run("measure small.toml --set fill.0.count=0").out, HasSubstr("too few particles"));
}

TEST_F(CliWorkbench, ShardsConcatenateToTheWholeSweepOnAnyThreads) {
    const std::string sweep =
        "sweep small.toml --sites 2 --radius 50 --vary strength=6,6000 --vary fill.0.count=200..401:3 ";
    const Finished whole = run(sweep + "--out whole.csv --out map.svg --out map.png");
    ASSERT_EQ(whole.code, 0) << whole.err;
    EXPECT_THAT(whole.err, HasSubstr("at 3 of 6 points the field is crowded"));
    EXPECT_THAT(
        folder.read("whole.csv"),
        AllOf(testing::StartsWith("rules.strength,fill.0.count,half_refill_s,"), HasSubstr("\n6,301,")));
    EXPECT_THAT(folder.read("map.svg"),
                AllOf(HasSubstr(">rules.strength (units/s)<"), HasSubstr(">fill.0.count<")));
    std::string joined;
    for (const char* shard : {"1/4", "2/4", "3/4", "4/4"})
        joined += run(sweep + "--threads 1 --shard " + shard).out;
    EXPECT_EQ(joined, folder.read("whole.csv"));
}

TEST_F(CliWorkbench, SweptTextStaysTextInTablesAndCharts) {
    const Finished done =
        run("sweep small.toml --sites 1 --seconds 1 --vary description==1+1,<b>&amp,-3 --out a.svg");
    EXPECT_THAT(done.out, AllOf(HasSubstr("\n'=1+1,"), HasSubstr("\n-3,")));
    EXPECT_THAT(folder.read("a.svg"), AllOf(HasSubstr("&lt;b&gt;&amp;amp"), Not(HasSubstr("<b>"))));
}

TEST_F(CliWorkbench, BadInputIsRefusedBeforeAnyFileIsTouched) {
    folder.write("old.csv", "old");
    const std::string sweep = "sweep small.toml --out old.csv ";
    for (const auto& [words, cause] : std::vector<std::pair<std::string, std::string>>{
             {sweep, "--vary"},
             {sweep + "--vary rules.rnage=1,2", "'range'"},
             {sweep + "--vary range=5,-1", "must be"},
             {sweep + "--vary range=5..9", "5..50:10"},
             {sweep + "--vary range=5,,6", "empty"},
             {sweep + "--vary range=5 --vary rules.range=6", "twice"},
             {sweep + "--vary range=5 --shard 0/4", "from 1 to 4"},
             {sweep + "--vary range=1..9:2000 --vary strength=1..9:2000", "at most"},
             {sweep + "--vary range=5 --vary seed=1 --vary strength=2 --out a.png", "one or two keys"},
             {"tune small.toml", "--refill"},
             {"tune small.toml --refill 1 --adjust rules.law", "no number"},
             {"tune small.toml --refill 1 --adjust rules.rnage", "'range'"},
             {"tune small.toml --refill 1 --out old.csv", ".toml"},
             {"tune small.toml --refill 1 --radius 1", "too few"},
             {"measure small.toml --radius 0", "--radius"}}) {
        const Finished done = run(words);
        EXPECT_EQ(done.code, 2) << words;
        EXPECT_THAT(done.err, HasSubstr(cause));
    }
    EXPECT_EQ(folder.read("old.csv"), "old");
}

TEST_F(CliWorkbench, ATunedSceneMeetsItsTargetOnAnotherSeedAndHoldsItsDensity) {
    const Finished done = run("tune even.toml --refill 10 --radius 100 --out tuned.toml");
    ASSERT_EQ(done.code, 0) << done.err;
    EXPECT_THAT(done.out, HasSubstr("90% full"));
    EXPECT_NEAR(halfRefillOf("tuned.toml --seed 99"), 10, 1);
    const Rules rules = openScene(folder.path() / "tuned.toml").rules;
    EXPECT_EQ(rules.strength, 60);
    EXPECT_EQ(rules.limit, 2000);
}

TEST_F(CliWorkbench, ADefaultAttractorSwallowsNoTunedWorld) {
    ASSERT_EQ(run("tune small.toml --refill 10 --out tuned.toml").code, 0);
    for (const std::string& name : Words{folder.path() / "tuned.toml", "mana", "ley-lines"}) {
        Scene scene = openScene(name);
        scene.gizmos = {scene.newGizmo(gizmoKind("attractor"), {0, 0})};
        Simulation simulation(scene, {});
        simulation.advance(30, UINT64_MAX);
        EXPECT_LT(simulation.engine().resolve({.counters = {{{0, 0}, 120}}}).counted[0].total(),
                  scene.particlesAtStart() / 4)
            << name;
    }
}

TEST_F(CliWorkbench, ALateEmitterIsWaitedForAndAChosenLimitIsKept) {
    folder.write(
        "late.toml",
        "world = {width = 800, height = 600}\nrules.limit = 500\nfill = [{shape = 'uniform', count = 30}]\n"
        "gizmo = [{kind = 'emitter', x = 0, y = 0, start = 10, stop = 15, rate = 200}]");
    const nlohmann::json tuned = run("tune late.toml --refill 0.5 --radius 70 --json").json();
    EXPECT_EQ(tuned["limit"], 500);
    EXPECT_EQ(tuned["particles"], 500);
}

TEST_F(CliWorkbench, TuningTheStrengthScalesEveryField) {
    folder.write("a.toml", folder.read("small.toml") +
                               "\ngizmo = [{kind = 'pusher', x = 0, y = 0, length = 9, width = 9}]");
    ASSERT_EQ(run("tune a.toml --refill 1 --radius 80 --adjust strength --out b.toml").code, 0);
    const Scene scene = openScene(folder.path() / "b.toml");
    const double factor = scene.rules.strength / 60;
    EXPECT_LT(factor, 0.5);
    EXPECT_NEAR(scene.gizmos[0].get("speed") / 180, factor, 1e-3);
    EXPECT_NEAR(scene.newGizmo(gizmoKind("attractor"), {0, 0}).get("strength") / 8000, factor, 1e-3);
}

TEST_F(CliWorkbench, TuneSaysWhyNoRulesetExists) {
    for (const auto& [options, cause] :
         {std::pair{"--refill 0.01", "max_speed"},
          {"--refill 0.02 --adjust strength --set rules.max_speed=1e5", "crowded"},
          {"--refill 0.5 --set rules.strength=0.01", "clump"}}) {
        const Finished done = run(std::string("tune small.toml --out no.toml ") + options);
        EXPECT_EQ(done.code, 1);
        EXPECT_THAT(done.err, HasSubstr(cause));
    }
    EXPECT_FALSE(folder.has("no.toml"));
}

TEST_F(CliWorkbench, TheManaScenesHolesLastAboutTenSeconds) {
    EXPECT_NEAR(halfRefillOf("mana --seconds 30"), 10, 2);
}

} // namespace

} // namespace manafield::test
