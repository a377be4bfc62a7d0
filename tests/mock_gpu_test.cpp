// The program, the window and the library on a GPU that fails. tests/mock_gpu says how.
#include "io/catalogue.hpp"
#include "tests/support/desktop.hpp"

namespace manafield::test {

namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class CliMockGpu : public testing::Test {
protected:
    Finished run(const Words& arguments, const std::string& gpu = "Mock GPU") const {
        return Process(onMockGpu(manafield(arguments), gpu), folder.path()).wait();
    }

    Finished runAuto(const std::string& gpu = "Mock GPU") const {
        return run({"run", "ring", "--steps", "1", "--json"}, gpu);
    }

    void interruptSelfTest(int signal) const {
        Process testing(onMockGpu(manafield({"run", "ring"})), folder.path());
        await("the self-test to begin", [&] { return !folder.names("cache/manafield").empty(); });
        testing.signal(signal);
        EXPECT_LT(testing.wait().code, 0);
    }

    Finished checkGpu(const std::string& fault) const {
        std::filesystem::copy(MANAFIELD_SOURCE_FOLDER "/scripts/check-gpu", folder.path());
        std::filesystem::create_directory_symlink(besideTests(""), folder.path() / "bin");
        folder.write(fault, "");
        const std::string seconds = fault == "gpu-hung" ? "1" : "300";
        return Process(onMockGpu({"env", "MANAFIELD_TEST_SECONDS=" + seconds, "./check-gpu"}), folder.path())
            .wait();
    }

    ScratchFolder folder;
};

TEST_F(CliMockGpu, AutoTestsEachDeviceOnceAndRemembersUntilItIsAskedAgain) {
    EXPECT_EQ(run({"info", "--json"}).json()["gl"]["self_test"], "not run yet");
    folder.write("gpu-garbage", "");
    EXPECT_EQ(runAuto().json()["engine"], "cpu");
    std::filesystem::remove(folder.path() / "gpu-garbage");
    const Finished again = runAuto();
    EXPECT_EQ(again.json()["engine"], "cpu");
    EXPECT_THAT(again.err, HasSubstr("self-test of Mock GPU failed: it gave back nonsense"));
    EXPECT_EQ(run({"info", "--json"}).json()["auto_engine"], "cpu");
    EXPECT_EQ(runAuto("Another GPU").json()["engine"], "gpu");

    EXPECT_EQ(run({"self-test"}).out, "Mock GPU: passed\n");
    EXPECT_EQ(runAuto().json()["engine"], "gpu");
    folder.write("gpu-lost", "");
    EXPECT_THAT(runAuto().err, HasSubstr("the GPU failed")) << "a device that has passed is not tested again";
    EXPECT_EQ(run({"self-test"}).code, 1);
}

TEST_F(CliMockGpu, ASelfTestThatNeverCameBackIsNotTriedAgain) {
    folder.write("gpu-hung", "");
    interruptSelfTest(SIGTERM);
    const Finished next = runAuto();
    EXPECT_EQ(next.json()["engine"], "cpu");
    EXPECT_THAT(next.err, HasSubstr("it never came back"));
}

TEST_F(CliMockGpu, ASoundSelfTestIsFinishedBeforeASignalEndsTheProgram) {
    runAuto("Another GPU"); // so that the shaders are in Mesa's cache
    std::filesystem::remove_all(folder.path() / "cache");
    interruptSelfTest(SIGTERM);
    EXPECT_EQ(runAuto().json()["engine"], "gpu");
}

TEST_F(CliMockGpu, ADeviceIsChosenByNumberOrNameAndAWrongOneListsThem) {
    EXPECT_EQ(run({"info", "--json"}).json()["devices"]["1"], "Mock GPU");
    for (const char* which : {"1", "MOCK"})
        EXPECT_EQ(run({"run", "ring", "--steps", "1", "--json", "--device", which}).json()["device"],
                  "Mock GPU");
    const Finished wrong = run({"run", "ring", "--device", "9"});
    EXPECT_EQ(wrong.code, 2);
    EXPECT_THAT(wrong.err, HasSubstr("there is no device '9'. This machine has: 1, Mock GPU"));
}

TEST_F(CliMockGpu, RunFailsClearlyAndKeepsItsLogAndTheOldFiles) {
    for (const std::string fault : {"gpu-lost", "gpu-garbage"}) {
        folder.write("old.mfsave", "old");
        folder.write(fault, "");
        const Finished done = run({"run", "ring", "--engine", "gpu", "--out", "old.mfsave", "--out", "film.gif",
                                   "--log", fault + ".csv"});
        std::filesystem::remove(folder.path() / fault);
        EXPECT_EQ(done.code, 1);
        EXPECT_THAT(done.err, AllOf(HasSubstr("the GPU failed"), HasSubstr("--engine cpu")));
        EXPECT_EQ(folder.read("old.mfsave"), "old");
        EXPECT_FALSE(folder.has("film.gif"));
        EXPECT_TRUE(folder.has(fault + ".csv"));
    }
}

TEST_F(CliMockGpu, TheLibraryFailsClearlyAndGoesOnFromASaveOnTheCpu) {
    const Finished done =
        Process(onMockGpu({besideTests("manafield_host"), besideTests("libmanafield.so"), "fault"}),
                folder.path())
            .wait();
    const std::string failure =
        "engine 1, step 2: the GPU failed: it was reset by its driver. Its particles are "
        "lost; mf_restore goes on from a save, on the cpu engine\n";
    EXPECT_EQ(done.out,
              "engine 1, step 2: ok\n" + failure + failure + "engine 0, step 2: ok\nengine 0, step 3: ok\n");
    EXPECT_EQ(done.code, 0) << done.err;
}

TEST_F(CliMockGpu, CheckGpuRunsWallsFirstAndStopsAtAReset) {
    const Finished done = checkGpu("gpu-lost");
    EXPECT_EQ(done.code, 3);
    EXPECT_THAT(done.out, AllOf(HasSubstr("failed in On/Walled."), HasSubstr("Stopped in walls"),
                                Not(HasSubstr("== self-test"))));
}

TEST_F(CliMockGpu, CheckGpuStopsATestThatHangs) {
    EXPECT_THAT(checkGpu("gpu-hung").out, HasSubstr("Stopped in walls"));
}

class WindowMockGpu : public DesktopTest {
protected:
    Words command(const Words& arguments) const override { return onMockGpu(manafield(arguments)); }
    std::string screen() const override { return "800x600x24"; }

    void breakGpu(const std::string& fault) {
        folder.write(fault, "");
        await("a new window", [&] { return !folder.has(fault); });
        awaitState("notice", "The GPU failed");
        state();
        act("mousemove 700 451 mousemove 701 451");
    }

    void openRunning(Words arguments) {
        folder.write("scene.toml", "fill = [{shape = 'uniform', count = 500}]");
        arguments.emplace_back("scene.toml");
        open(arguments);
    }

    void expectToGoOnAfter(const std::string& fault) {
        openRunning({"--out", "end.png", "--out", "film.mp4", "--size", "160x90"});
        act("mousemove 600 300 key 2");
        const std::string autosave = "state/manafield/" + awaitFile(".mfsave", "state/manafield");
        breakGpu(fault);
        act("mousemove 500 200 key 2");
        EXPECT_NE(colourAt(700, 20), colourAt(700, 300)) << "the world is drawn again, between its margins";
        const nlohmann::json state = quit();
        EXPECT_THAT(program().err(), HasSubstr("on the cpu engine"));
        EXPECT_EQ(state["engine"], "cpu");
        EXPECT_EQ(state["gizmos"].size(), 2);
        EXPECT_EQ(state["particles"], 500);
        EXPECT_EQ(sceneOf(openStart(folder.path() / autosave)).gizmos.size(), 2);
        EXPECT_TRUE(folder.has("end.png"));
        EXPECT_THAT(folder.describeFilm("film.mp4"), HasSubstr("160,90,"));
    }
};

TEST_F(WindowMockGpu, GoesOnAfterALostContext) {
    expectToGoOnAfter("gpu-lost");
}

TEST_F(WindowMockGpu, GoesOnAfterAGarbageReadBack) {
    expectToGoOnAfter("gpu-garbage");
}

TEST_F(WindowMockGpu, NoticesAResetWhilePausedAndCanStillUndo) {
    openRunning({"--paused"});
    act("mousemove 600 300 key 2 mousemove 500 200 key 1");
    awaitFile(".mfsave", "state/manafield");
    breakGpu("gpu-lost");
    act("key ctrl+z");
    EXPECT_THAT(gizmosOnQuitting(), ElementsAre("attractor 1200 450"));
}

TEST_F(WindowMockGpu, ClosesWithItsFilesWrittenIfTheGpuStaysAway) {
    openRunning({"--out", "end.mfsave"});
    act("key 2");
    state();
    folder.write("gpu-gone", "");
    folder.write("gpu-lost", "");
    const Finished done = program().wait();
    EXPECT_EQ(done.code, 1);
    EXPECT_THAT(done.err, HasSubstr("the GPU has not come back"));
    EXPECT_EQ(openScene(folder.path() / "end.mfsave").gizmos.size(), 1);
}

TEST_F(WindowMockGpu, OpensOnTheCpuEngineWhenTheSelfTestFails) {
    folder.write("gpu-lost", "");
    openRunning({});
    EXPECT_EQ(quit()["engine"], "cpu");
    EXPECT_THAT(program().err(),
                AllOf(HasSubstr("self-test of Mock GPU failed"), Not(HasSubstr("The GPU failed"))));
}

TEST_F(WindowMockGpu, VerifyChecksTheWindowsDevice) {
    const Words verify = manafield({"verify", "ring", "--steps", "0", "--device", "window", "--json"});
    const nlohmann::json report = Process(onMockGpu(verify), folder.path(), display()).wait().json();
    EXPECT_EQ(report["devices"]["gpu"], "Mock GPU");
    EXPECT_EQ(report["passed"], true);
    EXPECT_THAT(Process(verify, folder.path()).wait().err, HasSubstr("cannot open a window"));
}

} // namespace

} // namespace manafield::test
