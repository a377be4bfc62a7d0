#include "app/autosave.hpp"

#include "app/settings.hpp"
#include "io/catalogue.hpp"
#include "io/output_file.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

namespace manafield::app {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostKept = 20;

/// Also removes what a kill left half written.
void prune() {
    std::error_code gone; // another window may be pruning too
    const std::vector<fs::path> all = autosaves();
    for (std::size_t i = mostKept; i < all.size(); ++i)
        fs::remove(all[i], gone);
    for (const fs::directory_entry& file : fs::directory_iterator(autosaveFolder(), gone))
        if (file.path().extension() == ".part" &&
            file.last_write_time(gone) < fs::file_time_type::clock::now() - std::chrono::hours(1))
            fs::remove(file, gone);
}

} // namespace

fs::path autosaveFolder() {
    return xdgFolder("XDG_STATE_HOME", ".local/state");
}

std::vector<fs::path> autosaves() {
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, fs::path>> dated;
    for (const fs::directory_entry& file : fs::directory_iterator(autosaveFolder(), ignored))
        if (file.path().extension() == ".mfsave" && file.path().filename().string().starts_with("autosave-"))
            dated.emplace_back(file.last_write_time(ignored), file.path());
    std::sort(dated.rbegin(), dated.rend());
    std::vector<fs::path> paths;
    paths.reserve(dated.size());
    for (const auto& [time, path] : dated)
        paths.push_back(path);
    return paths;
}

void Autosave::update() {
    if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return;
    await();
    const double wait = unsavedEdit_ ? std::max(1.0, 10 * saveSeconds_) : std::max(30.0, 100 * saveSeconds_);
    if ((unsavedEdit_ || unsavedStep_) && sinceSave_.seconds() > wait)
        begin();
}

void Autosave::close() {
    await();
    if (unsavedEdit_ || unsavedStep_ || (failing_ && edited_))
        begin();
    await();
    edited_ = false;
    path_.clear();
}

void Autosave::begin() {
    unsavedEdit_ = unsavedStep_ = false;
    sinceSave_.lap();
    if (path_.empty()) {
        const std::string stem =
            fmt::format("autosave-{:%Y%m%d-%H%M%S}-{}", fmt::localtime(std::time(nullptr)), getpid());
        path_ = unusedPath(autosaveFolder() / (stem + ".mfsave"));
    }
    writing_ = std::async(std::launch::async, [path = path_, snapshot = snapshot_(), stopwatch = sinceSave_] {
        if (fs::create_directories(path.parent_path()))
            fs::permissions(path.parent_path(), fs::perms::owner_all);
        writeSave(path, snapshot);
        prune();
        return stopwatch.seconds();
    });
}

void Autosave::await() {
    if (!writing_.valid())
        return;
    try {
        saveSeconds_ = writing_.get();
        failing_ = false;
    } catch (const std::exception& error) {
        if (!std::exchange(failing_, true))
            mailbox_.complain(fmt::format("There is no autosave: {}", error.what()));
    }
}

} // namespace manafield::app
