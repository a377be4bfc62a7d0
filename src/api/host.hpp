#pragma once

#include "check/headless_engine.hpp"
#include "platform/forks.hpp"
#include "sim/simulation.hpp"

#include <condition_variable>
#include <functional>
#include <future>
#include <thread>

namespace manafield::api {

/// Owns a simulation, and runs work on it where its engine needs that. GL state belongs to a thread, so the gpu
/// engine gets a thread of its own, and a game's context is never touched.
class Host {
public:
    /// With no kind, the engine is chosen as by --engine auto.
    Host(const Start& start, std::optional<EngineKind> kind, unsigned threads);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();

    /// Whether a fork has left its thread behind. It can then be neither used nor destroyed.
    bool stranded() const { return thread_.joinable() && forkDepth() != forkDepth_; }

    /// Returns when the work is done, and throws what it throws.
    template <class Work>
    void run(const Work& work) {
        if (thread_.joinable())
            runOnThread([&] { work(*simulation_); });
        else
            work(*simulation_);
    }

private:
    void runOnThread(std::function<void()> work);
    void serve();
    void stop();

    std::optional<HeadlessEngine> engine_;
    std::optional<Simulation> simulation_;

    std::mutex mutex_;
    std::condition_variable wake_;
    std::packaged_task<void()> task_;
    bool stopping_ = false;
    std::thread thread_;
    unsigned forkDepth_ = forkDepth();
};

} // namespace manafield::api
