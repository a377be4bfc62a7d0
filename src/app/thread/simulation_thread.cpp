#include "app/thread/simulation_thread.hpp"
#include "platform/gl_error.hpp"

namespace manafield::app {

namespace {

/// For a slider whose every position takes long to reach.
bool supersedes(const Message& later, const Message& earlier) {
    const auto resizes = [](const Message& message) {
        const auto* apply = std::get_if<Apply>(&message);
        return apply && std::holds_alternative<ResizeWorld>(apply->command);
    };
    return (resizes(later) && resizes(earlier)) ||
           (std::holds_alternative<Rewind>(later) && std::holds_alternative<Rewind>(earlier));
}

} // namespace

SimulationThread::SimulationThread(Playback& playback, std::size_t historyBytes, const SharedContext* context)
    : context_(context) {
    std::promise<void> started;
    std::future<void> start = started.get_future();
    thread_ = std::thread([&, started = std::move(started)]() mutable {
        if (context_)
            context_->acquire();
        std::optional<SimulationWorker> worker;
        try {
            replies_.send(Update{0, worker.emplace(playback, replies_, historyBytes).frame()});
            started.set_value();
        } catch (...) {
            worker.reset();
            started.set_exception(std::current_exception());
        }
        if (worker)
            work(*worker);
        if (context_)
            context_->release();
    });
    try {
        start.get();
    } catch (...) {
        thread_.join();
        throw;
    }
}

void SimulationThread::send(Message message, std::uint64_t number) {
    const std::lock_guard lock(mutex_);
    const auto last =
        std::find_if(inbox_.rbegin(), inbox_.rend(), [](const auto& sent) { return sent.second != 0; });
    if (last != inbox_.rend() && supersedes(message, last->first))
        inbox_.erase(std::prev(last.base()));
    inbox_.emplace_back(std::move(message), number);
    wake_.notify_one();
}

RewindTotals SimulationThread::stop() {
    std::unique_lock lock(mutex_);
    stopping_ = true;
    wake_.notify_one();
    lock.unlock();
    if (thread_.joinable())
        thread_.join();
    return totals_;
}

bool SimulationThread::suspended() const {
    const std::lock_guard lock(mutex_);
    return suspended_;
}

void SimulationThread::suspend(const std::string& fault) {
    std::unique_lock lock(mutex_);
    fault_ = fault;
    wake_.notify_one();
    wake_.wait(lock, [&] { return suspended_; });
    fault_.reset();
}

void SimulationThread::resume() {
    const std::lock_guard lock(mutex_);
    suspended_ = false;
    wake_.notify_one();
}

template <class Deed>
void SimulationThread::attempt(SimulationWorker& worker, const Deed& deed) {
    for (int tries = 0; tries < 2; ++tries) // a deed that asks for the GPU may meet the fault again
        try {
            return deed();
        } catch (const gl::Fault& fault) {
            recover(worker, fault.what());
        } catch (const std::exception& error) {
            return replies_.complain(error.what());
        }
}

bool SimulationThread::handle(SimulationWorker& worker, const Inbox& messages) {
    const std::uint64_t before = answered_;
    for (const auto& sent : messages) {
        attempt(worker, [&] { worker.handle(sent.first); });
        answered_ = std::max(answered_, sent.second);
    }
    return answered_ != before;
}

void SimulationThread::work(SimulationWorker& worker) {
    Stopwatch sincePublished;
    bool slow = false;
    for (bool stopping = false, owesUpdate = false; !stopping;) {
        std::unique_lock lock(mutex_);
        wake_.wait_for(lock, std::chrono::milliseconds(200),
                       [&] { return stopping_ || fault_ || !inbox_.empty() || worker.stepIsDue(); });
        const Inbox messages = std::exchange(inbox_, {});
        const std::optional<std::string> fault = std::exchange(fault_, {});
        stopping = stopping_;
        lock.unlock();

        if (fault)
            recover(worker, *fault);
        const bool edited = handle(worker, messages);
        const bool stepping = worker.stepIsDue() && !stopping;
        if (edited && stepping && slow)
            publish(worker); // an edit shows without waiting for a slow step
        if (const Stopwatch stopwatch; stepping) {
            attempt(worker, [&] { worker.step(); });
            slow = stopwatch.seconds() > 0.05;
        }
        owesUpdate = owesUpdate || edited || stepping;
        if (owesUpdate && (!worker.stepIsDue() || stopping || sincePublished.seconds() > 1.0 / 120)) {
            publish(worker);
            owesUpdate = false;
            sincePublished.lap();
        }
        attempt(worker, [&] { worker.autosave(); });
    }
    attempt(worker, [&] { worker.close(); });
    totals_ = worker.totals();
}

void SimulationThread::publish(SimulationWorker& worker) {
    Update update{answered_};
    attempt(worker, [&] { update.frame = worker.frame(); });
    replies_.send(std::move(update));
}

void SimulationThread::recover(SimulationWorker& worker, std::string_view fault) {
    try {
        worker.recover(fault);
        replies_.send(Update{answered_, worker.frame()}); // one that holds nothing of the old context
    } catch (const std::exception& error) {
        replies_.complain(error.what());
    }
    if (!context_)
        return;
    context_->release();
    std::unique_lock lock(mutex_);
    suspended_ = true;
    wake_.notify_one();
    wake_.wait(lock, [&] { return !suspended_ || stopping_; });
    context_->acquire();
}

} // namespace manafield::app
