#include "app/mailbox.hpp"

#include "app/session.hpp"

namespace manafield::app {

void Mailbox::send(Letter letter) {
    const std::lock_guard lock(mutex_);
    letters_.push_back(std::move(letter));
}

void Mailbox::say(std::string text) {
    send([text = std::move(text)](Session& session) { session.say(text); });
}

void Mailbox::complain(std::string text) {
    send([text = std::move(text)](Session& session) { session.complain(text); });
}

void Mailbox::inBackground(std::function<void()> work) {
    const std::lock_guard lock(mutex_);
    running_.remove_if([](const auto& future) {
        return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    running_.push_back(std::async(std::launch::async, [this, work = std::move(work)]() mutable {
        try {
            std::exchange(work, {})(); // so that what it holds is let go at once
        } catch (const std::exception& error) {
            complain(error.what());
        }
    }));
}

void Mailbox::awaitBackground() {
    std::list<std::future<void>> awaited; // its end waits, once the lock is let go
    const std::lock_guard lock(mutex_);
    awaited.swap(running_);
}

std::vector<Mailbox::Letter> Mailbox::take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(letters_, {});
}

} // namespace manafield::app
