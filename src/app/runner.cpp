#include "app/runner.hpp"

#include "core/errors.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

/// Edits and quitting wait for the step in progress, so a choice of the user's must not make that take long.
void requireBearable(const Simulation& simulation) {
    constexpr double longestStep = 3;
    const double seconds = simulation.plan().seconds;
    const bool reference = simulation.engine().kind() == EngineKind::reference;
    if (seconds > longestStep && (reference || simulation.wantedSolver() != Solver::automatic))
        throw InputError(
            fmt::format("Paused: with this many particles, one step would take about {:.0f} s. Choose {}.",
                        seconds, reference ? "the cpu or gpu engine" : "the auto solver"));
}

} // namespace

Runner::Runner(Simulation& simulation, const Window& window, bool paused)
    : simulation_(simulation), paused_(paused) {
    publish();
    thread_ = std::thread([this, &window] { work(window); });
}

void Runner::stop() {
    if (!thread_.joinable())
        return;
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Runner::post(Job job) {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
    ++jobsPosted_;
    wake_.notify_one();
}

void Runner::post(Command command) {
    post(Job([edit = std::move(command)](Simulation& simulation) { simulation.apply(edit); }));
}

void Runner::setRule(const Parameter<Rules>& rule, double value) {
    {
        const std::lock_guard lock(mutex_);
        pendingRules_.push_back({jobsPosted_ + 1, &rule, value});
    }
    post(SetRule{std::string(rule.key), value});
}

void Runner::allow(double seconds) {
    const std::lock_guard lock(mutex_);
    owed_ = paused_ ? 0 : std::min(owed_ + seconds, 0.1 + timestep_);
    wake_.notify_one();
}

void Runner::setPaused(bool paused) {
    paused_ = paused;
}

void Runner::stepOnce() {
    setPaused(true);
    post(Job([this](Simulation&) { step(); }));
}

std::shared_ptr<const Frame> Runner::frame() const {
    const std::lock_guard lock(mutex_);
    return frame_;
}

Rules Runner::rules() const {
    const std::lock_guard lock(mutex_);
    Rules rules = frame_->state.scene.rules;
    for (const PendingRule& pending : pendingRules_)
        pending.rule->set(rules, pending.value);
    return rules;
}

std::vector<std::string> Runner::takeErrors() {
    const std::lock_guard lock(mutex_);
    return std::exchange(errors_, {});
}

void Runner::work(const Window& window) {
    window.useSimulationContext();
    Stopwatch sincePublished;
    for (std::unique_lock lock(mutex_); !stopping_ || !jobs_.empty();) {
        wake_.wait(lock, [&] { return stopping_ || !jobs_.empty() || stepIsDue(); });
        const std::vector<Job> jobs = std::exchange(jobs_, {});
        const bool stepping = stepIsDue() && !stopping_;
        owed_ -= stepping ? timestep_ : 0;
        const bool caughtUp = !stepIsDue();
        lock.unlock();

        for (const Job& job : jobs)
            attempt(job);
        jobsDone_ += jobs.size();
        if (!jobs.empty() && stepping && stepSeconds_ > 0.05)
            attempt([this](Simulation&) { publish(); }); // an edit shows without waiting for a slow step
        if (stepping)
            attempt([this](Simulation&) { step(); });
        if (caughtUp || paused_ || sincePublished.seconds() > 1.0 / 120) {
            attempt([this](Simulation&) { publish(); });
            sincePublished.lap();
        }
        lock.lock();
    }
    Window::releaseContext();
}

void Runner::attempt(const Job& job) {
    try {
        job(simulation_);
    } catch (const std::exception& error) {
        const std::lock_guard lock(mutex_);
        errors_.emplace_back(error.what());
    }
}

void Runner::step() {
    const Stopwatch stopwatch;
    try {
        requireBearable(simulation_);
        simulation_.step();
    } catch (...) {
        paused_ = true; // or it would fail again every frame
        throw;
    }
    const double seconds = stopwatch.seconds();
    stepSeconds_ = std::lerp(stepSeconds_, seconds,
                             steps_ < 2 ? 1 : std::clamp(4 * std::max(seconds, stepSeconds_), 0.05, 1.0));
    totalSeconds_ += seconds;
    ++steps_;
}

void Runner::publish() {
    const Engine& engine = simulation_.engine();
    // Naming the processor reads a file, so the name is kept for as long as the engine is.
    const std::string device = frame_ && frame_->engine == engine.kind() ? frame_->device : engine.device();
    auto frame = std::make_shared<const Frame>(Frame{simulation_.state(), engine.places(), simulation_.plan(),
                                                     engine.kind(), device, simulation_.wantedSolver(),
                                                     simulation_.solverNotice(), stepSeconds_});
    const std::lock_guard lock(mutex_);
    timestep_ = frame->state.scene.rules.timestep;
    frame_.swap(frame);
    std::erase_if(pendingRules_, [&](const PendingRule& pending) { return pending.job <= jobsDone_; });
}

} // namespace manafield::app
