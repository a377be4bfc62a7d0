#pragma once

#include "app/mailbox.hpp"
#include "sim/state.hpp"

#include <filesystem>

namespace manafield::app {

std::filesystem::path autosaveFolder();
/// The latest first.
std::vector<std::filesystem::path> autosaves();

/// Keeps a save of work that has been edited. Each piece of work gets its own file, so that neither opening
/// another scene nor a second window overwrites one.
class Autosave {
public:
    Autosave(std::function<Snapshot()> snapshot, Mailbox& mailbox)
        : snapshot_(std::move(snapshot)), mailbox_(mailbox) {}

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
    Mailbox& mailbox_;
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
