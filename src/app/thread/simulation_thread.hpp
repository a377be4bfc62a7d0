#pragma once

#include "app/thread/simulation_worker.hpp"
#include "platform/gl_context.hpp"
#include <condition_variable>
#include <thread>

namespace manafield::app {

/// Runs a SimulationWorker on a thread of its own, so that a slow step never holds up the controls.
class SimulationThread {
public:
    /// Nobody else may touch the playback or the context until stop(). The first reply is there on return. With
    /// no context, neither the gpu engine nor films can be used.
    SimulationThread(Playback& playback, std::size_t historyBytes, const SharedContext* context = nullptr);
    ~SimulationThread() { stop(); }

    /// A message with a number other than 0 is followed by an Update that has answered it. Numbers must rise.
    void send(Message message, std::uint64_t number = 0);
    std::list<Reply> takeReplies() { return replies_.take(); }
    /// Finishes the messages that were sent, the autosave, and all work in the background.
    RewindTotals stop();

    /// Whether it has met a fault of the GPU, and waits for resume().
    bool suspended() const;
    /// Has it recover from this fault, unless it has met its own. It then has no context until resume().
    void suspend(const std::string& fault);
    void resume();

private:
    using Inbox = std::vector<std::pair<Message, std::uint64_t>>;

    void work(SimulationWorker& worker);
    /// Returns whether an Update is now owed.
    bool handle(SimulationWorker& worker, const Inbox& messages);
    /// What the deed throws is shown to the user.
    template <class Deed>
    void attempt(SimulationWorker& worker, const Deed& deed);
    void recover(SimulationWorker& worker, std::string_view fault);
    void publish(SimulationWorker& worker);

    const SharedContext* context_;
    Replies replies_;
    RewindTotals totals_;
    std::uint64_t answered_ = 0;

    mutable std::mutex mutex_; // guards what follows
    std::condition_variable wake_;
    Inbox inbox_;
    bool stopping_ = false;
    std::optional<std::string> fault_;
    bool suspended_ = false;

    std::thread thread_;
};

} // namespace manafield::app
