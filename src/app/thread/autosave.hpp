#pragma once

#include "app/thread/replies.hpp"

#include <future>

namespace manafield::app {

/// The latest first.
std::vector<std::filesystem::path> autosaves();

/// Keeps a save of work that has been edited. Each piece of work gets its own file, so that neither opening
/// another scene nor a second window overwrites one.
class Autosave {
public:
    Autosave(std::function<Snapshot()> snapshot, Replies& replies)
        : snapshot_(std::move(snapshot)), replies_(replies) {}

    void noteEdit() { edited_ = unsavedEdit_ = true; }
    void noteStep() { unsavedStep_ = edited_; }
    /// Call often. It saves soon after an edit and now and then while running, on another thread.
    void update();
    /// Saves what is unsaved, and begins a new file with the next edit.
    void close();

private:
    void begin();
    void await();

    std::function<Snapshot()> snapshot_;
    Replies& replies_;
    /// The same in the names of all this window's files.
    std::string visit_;
    std::size_t files_ = 0;
    std::filesystem::path path_;
    bool edited_ = false;
    bool unsavedEdit_ = false;
    bool unsavedStep_ = false;
    bool failing_ = false;
    Stopwatch sinceSave_;
    double saveSeconds_ = 0;
    /// Gives the seconds that it took.
    std::future<double> writing_;
};

} // namespace manafield::app
