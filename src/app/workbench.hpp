#pragma once

#include "lab/tuner.hpp"

#include <atomic>

namespace manafield::app {

class Session;

/// Measures and tunes a copy of the running field, on another thread.
class Workbench {
public:
    void measure(Session& session);
    /// Applies what it finds, as one undo.
    void tune(Session& session);
    void cancel();
    /// The share that is done, while it works.
    std::optional<double> progress() const {
        return errand_ ? std::optional<double>(errand_->share) : std::nullopt;
    }

    TuningGoal goal;
    std::optional<Refill> result;
    /// Those that the result is of.
    Rules measuredRules;
    std::string remark;

private:
    struct Errand {
        std::atomic<double> share = 0;
        std::atomic<bool> cancelled = false;
    };

    /// It runs in the background, and returns what the window is then to do.
    using Work =
        std::function<std::function<void(Session&)>(const Snapshot&, const EngineChoice&, const Watcher&)>;

    void start(Session& session, Work work);

    std::shared_ptr<Errand> errand_;
};

} // namespace manafield::app
