#pragma once

#include "app/window.hpp"
#include "sim/simulation.hpp"

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace manafield::app {

/// The simulation at one moment, as the window shows it.
struct Frame {
    State state;
    Places places;
    Plan plan;
    EngineKind engine;
    std::string device;
    Solver wantedSolver;
    std::optional<std::string> solverNotice;
    /// A running mean.
    double stepSeconds;
};

/// Runs the simulation on a thread of its own, so that a slow step never holds up the controls.
class Runner {
public:
    /// An edit that has to look at the simulation first. What it throws is shown to the user.
    using Job = std::function<void(Simulation&)>;

    /// Nobody else may touch the simulation while this lives. The drawing context must be current.
    Runner(Simulation& simulation, const Window& window, bool paused);
    /// Finishes the edits that were posted.
    ~Runner() { stop(); }
    void stop();

    void post(Job job);
    void post(Command command);
    void setRule(const Parameter<Rules>& rule, double value);

    /// Lets the simulation advance by this much real time. What it cannot keep up with is dropped.
    void allow(double seconds);
    void setPaused(bool paused);
    bool paused() const { return paused_; }
    void stepOnce();

    std::shared_ptr<const Frame> frame() const;
    /// The frame's rules, with the changes that are still on their way.
    Rules rules() const;
    std::vector<std::string> takeErrors();
    /// The mean over all steps. Call after stop().
    double meanStepSeconds() const { return steps_ == 0 ? 0 : totalSeconds_ / static_cast<double>(steps_); }

private:
    struct PendingRule {
        std::uint64_t job;
        const Parameter<Rules>* rule;
        double value;
    };

    void work(const Window& window);
    void attempt(const Job& job);
    void step();
    void publish();
    bool stepIsDue() const { return !paused_ && owed_ >= timestep_ / 2; }

    Simulation& simulation_;
    double stepSeconds_ = 0;
    double totalSeconds_ = 0;
    std::uint64_t steps_ = 0;
    std::uint64_t jobsDone_ = 0;

    mutable std::mutex mutex_; // guards what follows
    std::condition_variable wake_;
    std::vector<Job> jobs_;
    std::uint64_t jobsPosted_ = 0;
    std::vector<PendingRule> pendingRules_;
    std::vector<std::string> errors_;
    std::shared_ptr<const Frame> frame_;
    double owed_ = 0;
    double timestep_ = 1;
    std::atomic<bool> paused_;
    bool stopping_ = false;

    std::thread thread_;
};

} // namespace manafield::app
