#pragma once

#include "app/studio.hpp"
#include "app/window.hpp"

#include <atomic>
#include <condition_variable>
#include <thread>

namespace manafield::app {

/// Runs the studio on a thread of its own, so that a slow step never holds up the controls.
class Runner {
public:
    /// What it throws is shown to the user.
    using Job = std::function<void(Studio&)>;

    /// Nobody else may touch the simulation, or use its GL context, until stop().
    Runner(const Window& window, const std::function<std::unique_ptr<Studio>(Mailbox&)>& makeStudio,
           bool paused);
    ~Runner() { stop(); }
    /// Finishes the jobs that were posted, and all work in the background.
    void stop();

    void post(Job job);
    void post(const Command& command, const Gesture& gesture);
    /// In place of the last job, if that was posted this way too and has not begun: for a slider whose every
    /// position takes long to reach.
    void postLatest(Job job);
    /// For a job whose outcome the window cannot foresee. Input waits for it, and so acts on what the user
    /// sees.
    void postAndHoldInput(Job job);
    void setOutlook(const Outlook& outlook);

    /// Lets the simulation advance by this much of its own time. What it cannot keep up with is dropped.
    void allow(double seconds, double speed);
    void setPaused(bool paused) { paused_ = paused; }
    bool paused() const { return paused_; }
    void stepOnce();

    /// Whether the simulation's thread has met a fault of the GPU, and waits for renewContext().
    bool faulted() const;
    /// Has it recover from this fault, unless it has met its own, and calls `renew` while it uses no context.
    void renewContext(const std::string& fault, const std::function<void()>& renew);

    struct News {
        std::shared_ptr<const Frame> frame;
        /// Posted, and not yet in the frame.
        std::vector<Edit> edits;
        bool holdingInput;
    };

    News news() const;
    Mailbox& mailbox() { return mailbox_; }
    /// Call after stop().
    const Totals& totals() const { return totals_; }

private:
    /// With the lock held. Returns the job's number.
    std::uint64_t enqueue(Job job);
    void work(Studio& studio);
    void attempt(Studio& studio, const Job& job);
    void recover(Studio& studio, std::string_view fault);
    void step(Studio& studio);
    void publish(Studio& studio);
    bool stepIsDue() const { return !paused_ && owed_ >= timestep_ / 2; }

    const Window& window_;
    Mailbox mailbox_;
    Totals totals_;
    std::uint64_t jobsDone_ = 0;
    std::atomic<bool> paused_;

    mutable std::mutex mutex_; // guards what follows
    std::condition_variable wake_;
    std::vector<Job> jobs_;
    std::uint64_t jobsPosted_ = 0;
    std::uint64_t jobsShown_ = 0;
    std::uint64_t replaceableJob_ = 0;
    std::uint64_t holdingJob_ = 0;
    std::vector<std::pair<std::uint64_t, Edit>> pendingEdits_;
    std::shared_ptr<const Frame> frame_;
    Outlook outlook_;
    double owed_ = 0;
    double timestep_ = 1;
    bool stopping_ = false;
    /// One that the window's thread has met.
    std::optional<std::string> fault_;
    bool withoutContext_ = false;

    std::thread thread_;
};

} // namespace manafield::app
