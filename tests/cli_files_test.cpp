#include "io/image.hpp"
#include "tests/support/process.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace manafield::test {

namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

class CliFiles : public testing::Test {
protected:
    Finished run(const Words& arguments, Words before = {}) const {
        const Words command = manafield(arguments);
        before.insert(before.end(), command.begin(), command.end());
        return Process(before, folder.path()).wait();
    }

    /// Puts a script in ffmpeg's place, and returns the variable that finds it. It can call "$real".
    std::string wrapFfmpeg(const std::string& script) const {
        folder.write("bin/ffmpeg", "#!/bin/sh\nreal=$(PATH=${PATH#*:} command -v ffmpeg)\n" + script);
        permissions(folder.path() / "bin/ffmpeg", std::filesystem::perms::owner_all);
        return "PATH=" + (folder.path() / "bin").string() + ':' + std::getenv("PATH");
    }

    /// An endless run, which is sent the signals once it has filmed a step.
    Finished interrupted(std::initializer_list<int> signals, Words command = {}) const {
        const Words program = manafield({"run", "ring", "--steps", "1e12", "--size", "64x48", "--log",
                                         "log.csv", "--out", "a.csv", "--out", "a.mp4"});
        command.insert(command.begin(), wrapFfmpeg(R"(tee fed | "$real" "$@")"));
        command.insert(command.end(), program.begin(), program.end());
        std::filesystem::remove(folder.path() / "fed");
        Process running(command, folder.path());
        for (const int signal : signals) {
            const std::size_t fed = folder.has("fed") ? folder.read("fed").size() : 0;
            await("more frames", [&] { return folder.has("fed") && folder.read("fed").size() > fed + 30'000; });
            running.signal(signal);
        }
        return running.wait();
    }

    ScratchFolder folder;
};

TEST_F(CliFiles, AResumedRunEqualsAStraightOneAndKeepsItsSolver) {
    const nlohmann::json straight =
        run({"run", "eaters", "--steps", "50", "--solver", "mesh", "--json"}).json();
    ASSERT_EQ(run({"run", "eaters", "--steps", "20", "--solver", "mesh", "--out", "half.MFSAVE"}).code, 0);
    const nlohmann::json resumed = run({"run", "half.MFSAVE", "--seconds", "0.5", "--json"}).json();
    EXPECT_EQ(resumed["step"], 50);
    EXPECT_EQ(resumed["hash"], straight["hash"]);
    EXPECT_EQ(run({"run", "half.MFSAVE", "--steps", "0", "--set", "rules.range=7", "--json"})
                  .json()["rules"]["range"],
              7);
    EXPECT_EQ(run({"verify", "half.MFSAVE", "--steps", "1", "--engine", "cpu"}).code, 0);
}

TEST_F(CliFiles, AWrittenSceneStartsAsTheOriginalDid) {
    const Finished original =
        run({"run", "playground", "--steps", "0", "--seed", "9", "--out", "copy.toml", "--json"});
    EXPECT_EQ(run({"run", "copy.toml", "--steps", "0", "--json"}).json()["hash"], original.json()["hash"]);
}

TEST_F(CliFiles, TheLogHasARowPerStep) {
    ASSERT_EQ(run({"run", "eaters", "--steps", "7", "--log", "log.csv"}).code, 0);
    const std::string log = folder.read("log.csv");
    EXPECT_EQ(std::count(log.begin(), log.end(), '\n'), 8);
    EXPECT_THAT(log, HasSubstr(".eaten,"));
    EXPECT_EQ(run({"run", "eaters", "--log", "nowhere/log.csv"}).code, 2);
    EXPECT_EQ(run({"run", "eaters", "--log", "log.csv", "--out", "./log.csv"}).code, 2);
}

TEST_F(CliFiles, AFilmHasTheChosenSizeAndOneFramePerIntervalOfSimulatedTime) {
    for (const char* timestep : {"rules.timestep=0.01", "rules.timestep=0.25"}) {
        const Words names{"-a b; $(touch x) %d.mp4", "c:d.gif"};
        const Finished done = run({"run", "ring", "--seconds", "1", "--set", timestep, "--size", "160x120",
                                   "--fps", "10", "--out=" + names[0], "--out", names[1]});
        ASSERT_EQ(done.code, 0) << done.err;
        for (const std::string& name : names)
            EXPECT_EQ(folder.describeFilm(name), "160,120,10\n");
        EXPECT_THAT(folder.names(), UnorderedElementsAre(names[0], names[1]));
    }
    EXPECT_THAT(run({"run", "ring", "--size", "161x120", "--out", "odd.mp4"}).err, HasSubstr("even"));
}

TEST_F(CliFiles, AMissingFfmpegIsReportedBeforeTheRunAndCostsNoFile) {
    folder.write("old.mp4", "old");
    const Finished done = run({"run", "ring", "--steps", "1e12", "--out", "old.mp4"}, {"PATH=/nowhere"});
    EXPECT_EQ(done.code, 1);
    EXPECT_THAT(done.err, HasSubstr("apt install ffmpeg"));
    EXPECT_EQ(folder.read("old.mp4"), "old");
    EXPECT_EQ(folder.names().size(), 1);
}

TEST_F(CliFiles, AFullDiskLeavesTheOldFileWholeAndTheOtherOutputsWritten) {
    for (const std::string name : {"old.mfsave", "old.csv", "old.mp4", "old.gif"}) {
        folder.write(name, "old");
        // A limit on file size fails a write just as a full disk does.
        const Finished done =
            run({"run", "ring", "--steps", "30", "--size", "640x360", "--out", name, "--out", "small.toml"},
                {"env", "--ignore-signal=XFSZ", "MESA_SHADER_CACHE_DISABLE=true", "prlimit", "--fsize=5000"});
        EXPECT_EQ(done.code, 1) << name;
        EXPECT_THAT(done.err, HasSubstr("too large")) << name;
        EXPECT_EQ(folder.read(name), "old");
        EXPECT_THAT(folder.names(), UnorderedElementsAre(name, "small.toml"));
        for (const std::string& written : folder.names())
            std::filesystem::remove(folder.path() / written);
    }
}

TEST_F(CliFiles, ResultsThatAFullDiskSwallowsAreAFailure) {
    const Finished done =
        run({"run", "ring", "--steps", "0", "--json"}, {"sh", "-c", R"(exec "$0" "$@" >/dev/full)"});
    EXPECT_EQ(done.code, 1);
    EXPECT_THAT(done.err, HasSubstr("No space left"));
}

TEST_F(CliFiles, AKillLeavesTheOldFilesAndNothingElse) {
    folder.write("a.mp4", "old");
    EXPECT_EQ(interrupted({SIGKILL}).code, -SIGKILL);
    EXPECT_EQ(folder.read("a.mp4"), "old");
    EXPECT_THAT(folder.names(), UnorderedElementsAre("a.mp4", "bin", "fed"));
}

TEST_F(CliFiles, DyingInTheMiddleOfASaveLeavesTheOldOneAndNothingElse) {
    folder.write("a.mfsave", "old");
    EXPECT_EQ(run({"run", "ring", "--engine", "cpu", "--steps", "0", "--out", "a.mfsave"},
                  {"env", "--default-signal=XFSZ", "prlimit", "--core=0", "--fsize=5000"})
                  .code,
              -SIGXFSZ);
    EXPECT_EQ(folder.read("a.mfsave"), "old");
    EXPECT_EQ(folder.names().size(), 1);
}

TEST_F(CliFiles, AHangUpOrSigtermKeepsTheRunSoFarEvenIfNoMessageCanBeWritten) {
    for (const int signal : {SIGHUP, SIGTERM}) {
        for (const char* name : {"a.csv", "a.mp4", "log.csv"})
            folder.write(name, "old");
        EXPECT_EQ(interrupted({signal},
                              {"env", "--default-signal=HUP", "sh", "-c", R"(exec "$0" "$@" >/dev/full 2>&1)"})
                      .code,
                  1);
        EXPECT_THAT(folder.read("a.csv"), HasSubstr("\n2999,"));
        EXPECT_THAT(folder.describeFilm("a.mp4"), testing::StartsWith("64,48,"));
        EXPECT_THAT(folder.read("log.csv"), HasSubstr("\n2,"));
    }
}

TEST_F(CliFiles, UnderNohupOnlyCtrlCStopsTheRunAndThatKeepsOnlyTheLog) {
    folder.write("a.csv", "old");
    EXPECT_THAT(interrupted({SIGHUP, SIGINT}, {"nohup"}).err, HasSubstr("no --out file was changed"));
    EXPECT_EQ(folder.read("a.csv"), "old");
    EXPECT_THAT(folder.names(), UnorderedElementsAre("a.csv", "log.csv", "bin", "fed"));
}

TEST_F(CliFiles, AFilmSurvivesAWarningOfFfmpegButNotADiskThatFillsAtItsLastByte) {
    const Words film{"run", "ring", "--steps", "8", "--size", "64x48", "--out", "a.mp4", "--out", "a.gif"};
    ASSERT_EQ(run(film, {wrapFfmpeg(R"(echo 'no version information available' >&2; exec "$real" "$@")")}).code,
              0);
    for (const std::string name : {"a.mp4", "a.gif"}) {
        EXPECT_EQ(folder.describeFilm(name), "64,48,4\n");
        const std::string whole = folder.read(name);
        const std::string limit = "limit=unlimited; case \"$*\" in *'-f " + name.substr(2) +
                                  "'*) limit=" + std::to_string(whole.size() - 1) + "; esac\n";
        const Finished done =
            run(film, {wrapFfmpeg(limit + R"(trap '' XFSZ; exec prlimit --fsize=$limit "$real" "$@")")});
        EXPECT_EQ(done.code, 1) << name;
        EXPECT_THAT(done.err, HasSubstr("too large"));
        EXPECT_TRUE(folder.read(name) == whole) << name;
    }
}

TEST_F(CliFiles, NoOutputReplacesAnInputOfAnotherKind) {
    for (const char* name : {"logo.png", "other.png", "art/spark.png"}) {
        folder.write(name, "");
        writePng(folder.path() / name, {{1, 1}, {255, 255, 255}});
    }
    folder.write("p.csv", "x,y\n1,2\n");
    folder.write("a.toml",
                 "fill = [{shape = 'image', path = 'logo.png', count = 9}, {shape = 'table', path = 'p.csv'}]");
    folder.write("art/fx.toml", "effect.spark.sprite.path = 'spark.png'");
    folder.write("config/manafield/effects.toml", "effect.spark.sprite.path = '../../art/spark.png'");
    ASSERT_EQ(run({"run", "a.toml", "--steps", "0", "--out", "a.mfsave", "--out", "a.toml"}).code, 0);
    ASSERT_EQ(run({"run", "a.mfsave", "--steps", "0", "--out", "./a.mfsave"}).code, 0);
    std::filesystem::create_symlink("a.toml", folder.path() / "scene.mfsave");
    std::filesystem::create_symlink("a.mfsave", folder.path() / "save.toml");
    std::filesystem::create_directory_symlink(".", folder.path() / "here");
    std::filesystem::create_hard_link(folder.path() / "p.csv", folder.path() / "hard.csv");
    for (const Words& command : std::vector<Words>{
             {"run", "a.toml", "--out", "logo.png"},
             {"run", "a.toml", "--out", "here/art/../p.csv"},
             {"run", "a.toml", "--log", "hard.csv"},
             {"run", "a.toml", "--out", "scene.mfsave"},
             {"run", "a.mfsave", "--out", "save.toml"},
             {"run", "a.mfsave", "--out", "logo.png"},
             {"run", "ring", "--effects", "art/fx.toml", "--out", "art/fx.toml"},
             {"run", "ring", "--effects", "art/fx.toml", "--out", "art/spark.png"},
             {"a.toml", "--log", "p.csv"},
             {"ring", "--out", "art/spark.png"},
             {"ring", "--out", "config/manafield/settings.toml"},
             {"measure", "a.toml", "--out", "p.csv"},
             {"sweep", "a.toml", "--vary", "range=5,6", "--out", "hard.csv"},
             {"sweep", "a.toml", "--vary", "fill.0.path=logo.png,other.png", "--out", "other.png"},
             {"tune", "a.mfsave", "--refill", "1", "--out", "save.toml"}}) {
        const Finished done = run(command);
        EXPECT_EQ(done.code, 2) << command.back();
        EXPECT_THAT(done.err, HasSubstr(command.back() + ": that would replace"));
    }
    EXPECT_EQ(folder.read("p.csv"), "x,y\n1,2\n");

    std::filesystem::remove(folder.path() / "p.csv");
    ASSERT_EQ(run({"run", "a.mfsave", "--steps", "0", "--out", "b.toml", "--out", "p.csv"}).code, 0);
    EXPECT_THAT(folder.read("b.toml"), HasSubstr("p-2.csv")) << "a name that is free again may be taken";
}

TEST_F(CliFiles, ASceneWithCommentsIsKeptAndThatIsSaid) {
    folder.write("a.toml", "seed = 2 # mine");
    EXPECT_THAT(run({"run", "a.toml", "--steps", "0", "--out", "a.toml"}).err, HasSubstr("kept as a.old.toml"));
    EXPECT_EQ(folder.read("a.old.toml"), "seed = 2 # mine");
}

TEST_F(CliFiles, WhatCannotTakeEffectOnASaveIsRefused) {
    ASSERT_EQ(run({"run", "eaters", "--steps", "0", "--out", "a.mfsave"}).code, 0);
    for (const Words& command :
         std::vector<Words>{{"run", "a.mfsave", "--set", " Fill.0.count = 5"},
                            {"run", "a.mfsave", "--set", "defaults.eater.target=5"},
                            {"sweep", "a.mfsave", "--vary", "fill.0.count=5,6"},
                            {"tune", "a.mfsave", "--refill", "1", "--adjust", "fill.0.count"}}) {
        const Finished done = run(command);
        EXPECT_EQ(done.code, 2) << command.back();
        EXPECT_THAT(done.err, HasSubstr("cannot take effect on a save"));
    }
}

} // namespace

} // namespace manafield::test
