#pragma once

#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <string>

namespace manafield::app {

class Session;

/// How other threads reach the window's.
class Mailbox {
public:
    using Letter = std::function<void(Session&)>;

    void send(Letter letter);
    void say(std::string text);
    void complain(std::string text);
    /// Runs work on a thread of its own. What it throws becomes a complaint.
    void inBackground(std::function<void()> work);
    void awaitBackground();
    std::vector<Letter> take();

private:
    std::mutex mutex_;
    std::vector<Letter> letters_;
    std::list<std::future<void>> running_;
};

} // namespace manafield::app
