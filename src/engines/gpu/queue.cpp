#include "engines/gpu/queue.hpp"
#include "platform/file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace manafield::gpu {

namespace {

/// Far under the two seconds after which Windows resets a GPU, since real pairs also wait for memory.
constexpr double secondsPerDispatch = 0.05;
/// So few pairs are brief on any device, and need no timing.
constexpr double briefPairs = 0x1p24;

} // namespace

Queue::Queue(gl::ShaderSources sources) : sources_(std::move(sources)) {
    results_.reserve((rowsOfTotals + longestWave) * sizeof(shared::Tally));
    results_.reserveForReading();
    for (const auto& [name, text] : sources_.files)
        if (name.starts_with("compute/") && name.ends_with(".comp"))
            programFor({utf8Of(std::filesystem::path(name).stem())});
    if (sources_.checked)
        indexCheck_.emplace();
}

const gl::Program& Queue::programFor(Kernel kernel) {
    const std::pair key{std::string(kernel.name), kernel.options};
    if (const auto found = programs_.find(key); found != programs_.end())
        return found->second;
    gl::Program program(sources_, {fmt::format("compute/{}.comp", kernel.name)}, kernel.options);
    return programs_.emplace(key, std::move(program)).first->second;
}

void Queue::begin(const shared::StepConstants& constants, Profile* profile, std::size_t comparisons) {
    constants_ = constants;
    profile_ = profile;
    stages_.clear();
    stamps_ = 0;
    stamp();
    uniforms_.assign(std::span(&constants, 1));
    uniforms_.bind(GL_UNIFORM_BUFFER, 0);
    results_.resize((rowsFor(constants) + gl::groupsFor(comparisons, shared::comparisonsPerTally)) *
                    sizeof(shared::Tally));
    results_.reserveForReading();
    results_.clear();
    if (indexCheck_)
        indexCheck_->bind();
}

void Queue::run(Kernel kernel, std::size_t groups, gl::Bindings bindings, std::optional<glm::uvec4> job) {
    const gl::Program& program = programFor(kernel);
    if (job)
        program.set(0, *job);
    program.dispatch(groups, bindings);
    if (profile_ && groups > 0)
        ++profile_->dispatches;
}

double Queue::pairsPerSecond() {
    if (pairsPerSecond_)
        return *pairsPerSecond_;
    constexpr std::uint32_t pairsPerInvocation = 1024;
    const gl::Program& program = programFor({"pace"});
    program.set(0, glm::uvec4(pairsPerInvocation));
    const auto secondsOf = [&](std::size_t groups) {
        const Stopwatch stopwatch;
        program.dispatch(groups, {results_}); // which it never writes
        glFinish();
        return stopwatch.seconds();
    };
    secondsOf(1); // waits for earlier work, and for the driver to finish the shader
    // Each try is a few times the one before, until one is long enough to outweigh the wait for it.
    constexpr std::size_t mostGroups = 0x10000;
    for (std::size_t groups = 4; !pairsPerSecond_; groups *= 4)
        if (const double seconds = secondsOf(groups); seconds > 0.003 || groups == mostGroups)
            pairsPerSecond_ = static_cast<double>(groups * shared::groupSize * pairsPerInvocation) /
                              std::min(seconds, secondsOf(groups)); // another program may have held up one
    return *pairsPerSecond_;
}

void Queue::forSlices(std::size_t items, double pairsPerItem,
                      const std::function<void(std::size_t, std::size_t)>& run, std::size_t longest) {
    pairsPerItem = std::max(pairsPerItem, 1.0);
    const bool brief = static_cast<double>(items) * pairsPerItem <= briefPairs;
    const double pairs = brief ? briefPairs : secondsPerDispatch * pairsPerSecond();
    const auto slice = std::clamp<std::size_t>(static_cast<std::size_t>(pairs / pairsPerItem), 1, longest);
    for (std::size_t first = 0; first < items; first += slice) {
        run(first, std::min(first + slice, items));
        if (items > slice)
            glFlush(); // the watchdog times a whole batch of commands
    }
}

void Queue::runInPasses(Kernel kernel, const Passes& work, gl::Bindings bindings, std::uint32_t argument) {
    for (std::size_t pass = 0; pass < work.passes; ++pass) {
        forSlices(work.items, work.candidates, [&](std::size_t first, std::size_t end) {
            run(kernel, gl::groupsFor(end - first, shared::groupSize), bindings,
                glm::uvec4(first, end, pass, argument));
        });
        if (work.passes > 1)
            glFlush();
    }
}

void Queue::stamp() {
    if (!profile_)
        return;
    if (stamps_ == timestamps_.size())
        timestamps_.push_back(gl::generate<glGenQueries, glDeleteQueries>());
    glQueryCounter(timestamps_[stamps_++].name(), GL_TIMESTAMP);
}

void Queue::endStage(Stage stage) {
    stamp();
    stages_.push_back(stage);
}

Results Queue::finish() {
    Results results(results_.read<shared::Tally>());
    if (indexCheck_)
        indexCheck_->require();
    if (profile_) {
        ++profile_->readBacks;
        profile_->bytesRead += results_.bytes();
        std::vector<GLuint64> nanoseconds(stamps_);
        for (std::size_t i = 0; i < stamps_; ++i)
            glGetQueryObjectui64v(timestamps_[i].name(), GL_QUERY_RESULT, &nanoseconds[i]);
        for (std::size_t i = 0; i < stages_.size(); ++i)
            profile_->add(stages_[i], static_cast<double>(nanoseconds[i + 1] - nanoseconds[i]) * 1e-9);
    }
    return results;
}

} // namespace manafield::gpu
