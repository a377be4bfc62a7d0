#include "io/catalogue.hpp"
#include "sim/simulation.hpp"
#include "tests/support/process.hpp"

#include <gmock/gmock.h>

namespace manafield::test {

namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class Cli : public testing::Test {
protected:
    Finished run(const Words& arguments) const { return Process(manafield(arguments), folder.path()).wait(); }

    ScratchFolder folder;
};

TEST_F(Cli, RunReportsTheWholeStateAsJson) {
    const Finished done = run({"run", "playground", "--seconds", "0.5", "--engine", "cpu", "--solver", "cells",
                               "--set", "gizmo.warm.rate=90", "--json"});
    ASSERT_EQ(done.code, 0) << done.err;
    const nlohmann::json json = done.json();
    EXPECT_EQ(json["step"], 30);
    EXPECT_EQ(json["engine"], "cpu");
    EXPECT_EQ(json["solver"], "cells");
    EXPECT_EQ(json["created"], (nlohmann::json{{"fill", 2000}, {"emitter", 75}}));
    EXPECT_EQ(json["particles"], 2075 - json["removed"].value("annihilation", 0));
    EXPECT_EQ(json["particles"], json["positive"].get<int>() + json["negative"].get<int>());
    EXPECT_GT(json["ms_per_step"], 0);
    EXPECT_EQ(json["gizmos"][0]["rate"], 90);
    EXPECT_EQ(json["gizmos"][1]["polarity"], "negative");
    EXPECT_EQ(json["gizmos"][1]["paused"], false);
}

TEST_F(Cli, TheHashFollowsTheSeedAndNotTheThreads) {
    const auto hash = [&](const std::string& seed, const std::string& threads) {
        return run({"run", "annihilation", "--steps", "20", "--engine", "cpu", "--seed", seed, "--threads",
                    threads, "--json"})
            .json()["hash"];
    };
    EXPECT_EQ(hash("5", "1"), hash("5", "4"));
    EXPECT_NE(hash("5", "1"), hash("6", "1"));
}

TEST_F(Cli, RunWritesParticlesAndAPictureWithNoDisplay) {
    folder.write("my scene.TOML",
                 "fill = [{shape = 'points', polarity = 'mixed', points = [[100, 100], [130.5, -0.125]]}]");
    const Finished done =
        run({"run", "my scene.TOML", "--steps", "0", "--out", "a.csv", "--out", "b.PNG", "--engine", "gpu"});
    ASSERT_EQ(done.code, 0) << done.err;
    EXPECT_EQ(folder.read("a.csv"), "id,x,y,vx,vy,polarity\n0,100,100,0,0,1\n1,130.5,899.875,0,0,-1\n");
    EXPECT_THAT(folder.read("b.PNG"), StartsWith("\x89PNG"));
}

TEST_F(Cli, TheCsvLosesNoDigitOfAPosition) {
    run({"run", "screen-1200", "--steps", "0", "--out", "first.csv"});
    std::string points;
    std::istringstream rows(folder.read("first.csv").substr(22));
    for (std::string id, x, y, rest; std::getline(rows, id, ',') && std::getline(rows, x, ',') &&
                                     std::getline(rows, y, ',') && std::getline(rows, rest);)
        points.append("[").append(x).append(",").append(y).append("],");
    folder.write("again.toml", "fill = [{shape = 'points', points = [" + points + "]}]");
    EXPECT_EQ(Simulation(openStart(folder.path() / "again.toml"), {}).engine().particles(),
              Simulation(openStart("screen-1200"), {}).engine().particles());
}

TEST_F(Cli, BadInputExitsTwoWithTheCauseAndWritesNothing) {
    folder.write("bad.toml", "[rules]\nstrenght = 3\n");
    folder.write("kept.csv", "old");
    const std::vector<std::pair<Words, std::string>> cases{
        {{"run", "bad.toml", "--out", "kept.csv"},
         "bad.toml:2: unknown key 'rules.strenght'; did you mean 'strength'?"},
        {{"run", "missing.toml"}, "cannot read missing.toml"},
        {{"run", "playgrond"}, "mean 'playground'"},
        {{"run", "bad"}, "mean the file 'bad.toml'"},
        {{"verfy"}, "mean 'verify'"},
        {{"run"}, "needs a scene"},
        {{"run", "ring", "classic"}, "classic"},
        {{"run", "ring", "--step", "3"}, "mean '--steps'"},
        {{"run", "ring", "--steps", "-3"}, "--steps must be a whole number"},
        {{"run", "ring", "--steps"}, "--steps"},
        {{"run", "ring", "--steps", "1", "--seconds", "1"}, "not both"},
        {{"run", "ring", "--engine", "gpuu"}, "mean 'gpu'"},
        {{"run", "ring", "--solver", "cell"}, "mean 'cells'"},
        {{"run", "ring", "--out", "a.pgn"}, "mean '.png'"},
        {{"run", "ring", "--steps", "1e12", "--out", "nowhere/a.csv"}, "cannot write nowhere/a.csv"},
        {{"run", "ring", "--shaders", "nowhere"}, "shaders/ folder"},
        {{"ring", "--set", "rules.range=0"}, "rules.range must be"},
    };
    for (const auto& [arguments, message] : cases) {
        const Finished done = run(arguments);
        EXPECT_EQ(done.code, 2) << message;
        EXPECT_THAT(done.err, HasSubstr(message));
        EXPECT_EQ(done.out, "");
    }
    EXPECT_EQ(folder.read("kept.csv"), "old");
}

TEST_F(Cli, ASolverThatCannotMeetTheToleranceIsReportedAndReplaced) {
    const Finished done =
        run({"run", "classic", "--solver", "cells", "--engine", "cpu", "--steps", "1", "--json"});
    EXPECT_THAT(done.err, HasSubstr("cells solver cannot meet the tolerance"));
    EXPECT_NE(done.json()["solver"], "cells");
}

TEST_F(Cli, AMissingDisplayOrGlGetsAdvice) {
    const Finished noDisplay = run({});
    EXPECT_EQ(noDisplay.code, 1);
    EXPECT_THAT(noDisplay.err, AllOf(HasSubstr("cannot open a window"), HasSubstr("manafield run")));

    const auto withoutGl = [&](const std::string& engine) {
        Words command = manafield({"run", "ring", "--steps", "1", "--engine", engine});
        command.insert(command.begin(), "__EGL_VENDOR_LIBRARY_FILENAMES=none");
        return Process(command, folder.path()).wait();
    };
    EXPECT_EQ(withoutGl("gpu").code, 1);
    EXPECT_THAT(withoutGl("gpu").err, HasSubstr("--engine cpu"));
    EXPECT_THAT(withoutGl("auto").out, HasSubstr("cpu engine"));
}

TEST_F(Cli, VerifyPassesThenCatchesABrokenShaderWithACommandThatReproducesIt) {
    folder.copyShaders();
    const Words verify{"verify", "classic", "--steps", "2", "--shaders", "shaders", "--json"};
    EXPECT_EQ(run(verify).code, 0);

    folder.replace("shaders/shared/law.glsl", "force * reciprocal, force * ratio",
                   "force * reciprocal * 1.02f, force * ratio");
    const Finished caught = run(verify);
    EXPECT_EQ(caught.code, 1);
    const nlohmann::json miss = caught.json()["results"].back()["miss"];
    EXPECT_EQ(miss["stage"], "push");
    EXPECT_TRUE(miss.contains("particle"));
    const std::string command =
        miss["reproduce"].get<std::string>().substr(std::string_view("manafield").size());
    const Finished again =
        Process({"sh", "-c", "\"$0\"" + command, manafield({}).front()}, folder.path()).wait();
    EXPECT_EQ(again.code, 1);
    EXPECT_THAT(again.out, HasSubstr("first stage that differs: push"));
    EXPECT_THAT(again.out, HasSubstr("its shaders: shared/law.glsl"));

    folder.replace("shaders/compute/move.comp", "void main", "void mian oops");
    EXPECT_THAT(run(verify).err, testing::ContainsRegex("compute/move.comp:[0-9]+"));
}

TEST_F(Cli, BenchReportsStagesErrorAndDevice) {
    const nlohmann::json json =
        run({"bench", "screen-1200", "--engine", "gpu", "--steps", "3", "--json"}).json();
    const nlohmann::json& result = json["results"][0];
    EXPECT_NE(json["device"], "");
    EXPECT_EQ(result["steps"], 3);
    EXPECT_GT(result["stages_ms"]["push"], 0);
    EXPECT_GT(result["error"], 0);
    EXPECT_LT(result["error"], 0.001);
    EXPECT_EQ(result["read_backs_per_step"], 1);
    EXPECT_LT(result["bytes_read_per_step"], 1500);
}

TEST_F(Cli, ScenesInfoAndHelpAnswer) {
    EXPECT_THAT(run({"scenes"}).out, AllOf(HasSubstr("orbits"), HasSubstr("wide-100k")));
    EXPECT_EQ(run({"--json", "scenes"}).json()["scenes"][0]["name"], "playground");
    EXPECT_GE(run({"info", "--json"}).json()["gl"]["storage_bindings"], 8);
    EXPECT_THAT(run({"--help"}).out, HasSubstr("verify"));
    EXPECT_THAT(run({"run", "--help"}).out, HasSubstr("--seconds"));
}

} // namespace

} // namespace manafield::test
