// With MANAFIELD_TEST_SECONDS set, the run ends at the first test that takes longer or meets a fault of the
// GPU, because no later result could be believed.
#include "platform/environment.hpp"
#include "platform/file.hpp"
#include "platform/gl_device.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>

namespace manafield::test {

namespace {

constexpr int gpuGaveOut = 3;

class Watchdog : public testing::EmptyTestEventListener {
    static inline std::string lastWords;

    [[noreturn]] static void stop(int /*signal*/) {
        std::ignore = write(STDERR_FILENO, lastWords.data(), lastWords.size());
        _exit(gpuGaveOut);
    }

    void OnTestStart(const testing::TestInfo& test) override { // NOLINT(readability-identifier-naming)
        const std::string seconds = environmentValue("MANAFIELD_TEST_SECONDS");
        lastWords =
            std::string("The GPU hung or failed in ") + test.test_suite_name() + "." + test.name() + "\n";
        if (watching_ = !seconds.empty(); watching_) {
            std::signal(SIGALRM, stop);
            alarm(static_cast<unsigned>(std::stoul(seconds)));
        }
    }

    void
    OnTestPartResult(const testing::TestPartResult& part) override { // NOLINT(readability-identifier-naming)
        const std::string_view message = part.message();
        for (const char* words : {gl::resetWords, gl::nonsenseWords})
            if (watching_ && part.failed() && message.find(words) != std::string_view::npos) {
                std::fflush(stdout);
                stop(0);
            }
    }

    bool watching_ = false;
};

[[maybe_unused]] const bool installed =
    (testing::UnitTest::GetInstance()->listeners().Append(new Watchdog), true);

} // namespace

} // namespace manafield::test
