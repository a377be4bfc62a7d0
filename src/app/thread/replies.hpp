#pragma once

#include "app/thread/messages.hpp"
#include <list>
#include <mutex>

namespace manafield::app {

/// Any thread may send, and the window's takes.
class Replies {
public:
    /// An Update with a frame replaces any that has not been taken.
    void send(Reply reply) {
        const std::lock_guard lock(mutex_);
        if (const auto* update = std::get_if<Update>(&reply); update && update->frame)
            queue_.remove_if([](const Reply& earlier) { return std::holds_alternative<Update>(earlier); });
        queue_.push_back(std::move(reply));
    }

    void say(std::string text) { send(Notice{std::move(text)}); }
    void complain(std::string text) { send(Notice{std::move(text), true}); }

    std::list<Reply> take() {
        const std::lock_guard lock(mutex_);
        return std::exchange(queue_, {});
    }

private:
    std::mutex mutex_;
    std::list<Reply> queue_;
};

} // namespace manafield::app
