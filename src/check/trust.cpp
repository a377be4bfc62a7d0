#include "check/trust.hpp"

#include "check/self_test.hpp"
#include "gl/shader_sources.hpp"
#include "platform/environment.hpp"
#include "platform/file.hpp"
#include "platform/output_file.hpp"
#include "sim/hash.hpp"

#include <fmt/format.h>

#include <fstream>
#include <thread>

namespace manafield {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view passedWords = "passed";
/// Written before the test begins, so that it stands if the test takes the process or the machine with it.
constexpr std::string_view unfinishedWords = "failed: it never came back";
/// How long a test that another process is running is waited for.
constexpr std::chrono::seconds longestSelfTest(20);

fs::path fileOf(const gl::Device& device) {
    Hash hash;
    hash.add(device.renderer).add(device.version);
    for (const auto& [name, text] : gl::ShaderSources::builtIn().files)
        hash.add(text);
    return cacheFolder() / fmt::format("self-test-{:016x}.txt", hash.bits());
}

void remember(const gl::Device& device, std::string_view words) {
    const fs::path file = fileOf(device);
    if (!file.is_absolute()) // there is no home folder
        return;
    try {
        fs::create_directories(file.parent_path());
        writeFile(file, fmt::format("{}\n{}\n{}\n{}\n", words, processId(), device.renderer, device.version));
    } catch (const std::runtime_error&) { // with nowhere to write, the test runs each time
        return;
    }
}

/// The first line of the file, and the process that wrote it. Both are empty if there is no file.
std::pair<std::string, int> entryOf(const gl::Device& device) {
    std::pair<std::string, int> entry;
    std::ifstream file(fileOf(device));
    std::getline(file, entry.first) >> entry.second;
    return entry;
}

bool beingTested(const gl::Device& device) {
    const auto [words, process] = entryOf(device);
    std::error_code missing;
    const fs::file_time_type written = fs::last_write_time(fileOf(device), missing);
    return !missing && words == unfinishedWords && processLives(process) &&
           std::chrono::abs(fs::file_time_type::clock::now() - written) < longestSelfTest;
}

} // namespace

std::optional<Trust> rememberedTrust(const gl::Device& device) {
    const auto [words, process] = entryOf(device);
    if (words == passedWords || words.starts_with("failed: "))
        return Trust{words == passedWords, words};
    return std::nullopt;
}

Trust renewTrust() {
    const gl::Device device = gl::Device::current();
    remember(device, unfinishedWords);
    const std::optional<std::string> failure = selfTestFailure();
    Trust trust{!failure,
                failure ? "failed: " + failure->substr(0, failure->find('\n')) : std::string(passedWords)};
    remember(device, trust.words);
    return trust;
}

std::pair<EngineKind, std::optional<std::string>> automaticEngine() {
    const gl::Device device = gl::Device::current();
    if (device.software)
        return {EngineKind::cpu, std::nullopt};
    while (beingTested(device))
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    const std::optional<Trust> remembered = rememberedTrust(device);
    const Trust trust = remembered ? *remembered : renewTrust();
    if (trust.passed)
        return {EngineKind::gpu, std::nullopt};
    return {EngineKind::cpu, fmt::format("Using the cpu engine, because the self-test of {} {}. "
                                         "`manafield self-test` tries it again.",
                                         device.renderer, trust.words)};
}

} // namespace manafield
