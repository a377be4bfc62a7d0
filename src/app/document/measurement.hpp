#pragma once

#include "app/document/document.hpp"

namespace manafield::app {

/// Has a copy of the running field measured or tuned, and keeps what was found.
class Measurement {
public:
    explicit Measurement(Document& document) : document_(document) {}

    /// Tuning applies what it finds, as one undo.
    void start(bool tuning);
    void cancel();
    void receive(const Reply& reply);

    /// The share that is done, while it works.
    std::optional<double> progress() const { return progress_; }
    const std::optional<Refill>& result() const { return result_; }
    bool outdated() const { return result_ && measuredRules_ != document_.scene().rules; }
    const std::string& remark() const { return remark_; }

    TuningGoal goal;

private:
    void adopt(const Measured& measured, const Tuning& tuning);

    Document& document_;
    std::uint64_t id_ = 0;
    std::optional<double> progress_;
    std::optional<Refill> result_;
    Rules measuredRules_;
    std::string remark_;
};

} // namespace manafield::app
