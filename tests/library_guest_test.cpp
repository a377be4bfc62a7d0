// The library leaves its host as it found it, and works whatever the host has set.
#include "tests/support/process.hpp"

#include <gmock/gmock.h>
#include <manafield/manafield.hpp>
#include <sys/wait.h>
#include <unistd.h>

#include <cfenv>

namespace manafield::test {

namespace {

std::uint64_t hashAfterSteps(const std::string& scene, mf_engine engine) {
    mf::Result<mf::Simulation> field = mf::Simulation::open(scene, {engine});
    EXPECT_TRUE(field->step(5)) << field.error;
    EXPECT_TRUE(field->restore(*field->save()));
    return *field->hash();
}

/// A child that hangs is ended by an alarm.
bool holdsInAForkedChild(const std::function<bool()>& condition) {
    const pid_t child = fork();
    if (child == 0) {
        alarm(100);
        _exit(condition() ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status == 0;
}

TEST(CliHost, MayUnloadTheLibrary) {
    const ScratchFolder folder;
    const Finished done =
        Process({besideTests("manafield_host"), besideTests("libmanafield.so"), "unload"}, folder.path())
            .wait();
    EXPECT_EQ(done.code, 0) << done.err;
}

TEST(GpuGuest, IsDeafToTheHostsTrapsAndRoundingAndLeavesThemSet) {
    constexpr int traps = FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW | FE_UNDERFLOW;
    for (const mf_engine engine : {MF_CPU, MF_GPU})
        for (const char* scene : {"drift", "dungeon", "screen-20k"}) {
            const std::uint64_t usual = hashAfterSteps(scene, engine);
            std::feclearexcept(FE_ALL_EXCEPT);
            std::fesetround(FE_UPWARD);
            feenableexcept(traps);
            const std::uint64_t hash = hashAfterSteps(scene, engine);
            const std::array left{std::fegetround(), fegetexcept(), std::fetestexcept(FE_ALL_EXCEPT)};
            std::fesetenv(FE_DFL_ENV);
            EXPECT_EQ(hash, usual) << scene;
            EXPECT_THAT(left, testing::ElementsAre(FE_UPWARD, traps, 0));
        }
}

TEST(GpuGuest, InAForkedChildTheGpuEngineRefusesAndTheCpuEngineGoesOn) {
    mf::Simulation onGpu = *mf::Simulation::open("ring", {MF_GPU});
    mf::Simulation onCpu = *mf::Simulation::open("screen-20k");
    onCpu.step(2);
    const std::uint64_t expected = hashAfterSteps("screen-20k", MF_CPU);
    const auto namesTheFork = [](const mf::Status& status) {
        return status.code == MF_FAILED && status.error.find("fork") != std::string::npos;
    };
    EXPECT_TRUE(holdsInAForkedChild([&] { return namesTheFork(mf::Simulation(std::move(onGpu)).step()); }));
    EXPECT_TRUE(holdsInAForkedChild([&] { return namesTheFork(mf::Simulation::open("ring", {MF_GPU})); }));
    EXPECT_TRUE(holdsInAForkedChild([&] { return hashAfterSteps("screen-20k", MF_AUTO) == expected; }));
    EXPECT_TRUE(holdsInAForkedChild([&] { return onCpu.step(3) && *onCpu.hash() == expected; }));
    EXPECT_TRUE(onGpu.step());
}

} // namespace

} // namespace manafield::test
