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

TEST_F(CliFiles, AKillDuringASaveLeavesAWholeFile) {
    ASSERT_EQ(run({"run", "ring", "--steps", "0", "--out", "a.mfsave"}).code, 0);
    Process saving(manafield({"run", "screen-1m", "--engine", "cpu", "--steps", "0", "--out", "a.mfsave"}),
                   folder.path());
    await("the first bytes", [&] {
        std::error_code gone;
        for (const std::string& name : folder.names())
            if (const std::uintmax_t size = file_size(folder.path() / name, gone); !gone && size > 100'000)
                return true;
        return false;
    });
    saving.signal(SIGKILL);
    saving.wait();
    EXPECT_THAT(run({"run", "a.mfsave", "--steps", "0", "--json"}).json()["particles"].get<int>(),
                testing::AnyOf(3000, 1'000'000));
}

} // namespace

} // namespace manafield::test
