#pragma once

#include "app/thread/replies.hpp"
#include <atomic>
#include <future>

namespace manafield::app {

/// Long work on copies, each on a thread of its own, which answers through the replies. Its end waits for them.
class BackgroundJobs {
public:
    explicit BackgroundJobs(Replies& replies) : replies_(replies) {}
    ~BackgroundJobs() { cancelMeasure(); }

    void commit(std::unique_ptr<Film> film, const std::filesystem::path& path);
    void compare(Simulation& simulation);
    void measure(const Measure& request, const Simulation& simulation);
    void cancelMeasure() { measuring_ = 0; }

private:
    /// What the work throws becomes a complaint.
    template <class Work>
    void start(Work work);

    Replies& replies_;
    /// The id of the measurement that is wanted.
    std::atomic<std::uint64_t> measuring_ = 0;
    std::list<std::future<void>> running_;
};

} // namespace manafield::app
