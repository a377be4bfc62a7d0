#include "api/host.hpp"

namespace manafield::api {

Host::Host(const Start& start, std::optional<EngineKind> kind, unsigned threads) {
    const auto create = [&] {
        simulation_.emplace(start, engine_.emplace(kind, threads).choice()).events().watch();
    };
    if (kind && kind != EngineKind::gpu) {
        create();
        return;
    }
    thread_ = std::thread([this] { serve(); });
    try {
        runOnThread(create);
    } catch (...) {
        stop();
        throw;
    }
    if (simulation_->engine().kind() != EngineKind::gpu)
        stop();
}

Host::~Host() {
    if (thread_.joinable())
        stop();
}

void Host::stop() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Host::runOnThread(std::function<void()> work) {
    if (stranded())
        throw std::runtime_error(
            "a gpu simulation does not survive a fork. Save it before, and restore it in a cpu one");
    std::packaged_task<void()> task(std::move(work));
    std::future<void> done = task.get_future();
    {
        const std::lock_guard lock(mutex_);
        task_ = std::move(task);
    }
    wake_.notify_one();
    done.get();
}

void Host::serve() {
    for (std::unique_lock lock(mutex_); !stopping_;) {
        wake_.wait(lock, [&] { return stopping_ || task_.valid(); });
        if (task_.valid())
            std::exchange(task_, {})();
    }
    if (engine_ && engine_->choice().kind == EngineKind::gpu) { // GL objects go while their context is current
        simulation_.reset();
        engine_.reset();
    }
}

} // namespace manafield::api
