#include "app/thread/autosave.hpp"

#include "io/catalogue.hpp"
#include "platform/environment.hpp"

#include <fmt/chrono.h>

namespace manafield::app {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostVisits = 20;
constexpr std::size_t mostPerVisit = 6;
constexpr std::uintmax_t mostBytes = 2'000'000'000;

/// A name is "SCENE VISIT.NUMBER.mfsave".
std::string visitOf(const fs::path& path) {
    const std::string name = utf8Of(path.stem().stem());
    return name.substr(name.rfind(' ') + 1);
}

void prune() {
    std::error_code gone; // another window may be pruning too
    std::map<std::string, std::size_t> kept;
    std::uintmax_t bytes = 0;
    for (const fs::path& path : autosaves()) {
        const std::string visit = visitOf(path);
        const bool roomy =
            bytes < mostBytes && (kept.contains(visit) ? kept[visit] < mostPerVisit : kept.size() < mostVisits);
        const std::uintmax_t size = fs::file_size(path, gone);
        if (!roomy) {
            fs::remove(path, gone);
        } else if (!gone) {
            ++kept[visit];
            bytes += size;
        }
    }
}

} // namespace

std::vector<fs::path> autosaves() {
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, fs::path>> dated;
    for (const fs::directory_entry& file : fs::directory_iterator(stateFolder(), ignored))
        if (file.path().extension() == ".mfsave" && visitOf(file.path()).starts_with("auto-"))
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
    sinceSave_.lap();
    Snapshot latest = snapshot_();
    unsavedEdit_ = unsavedStep_ = false;
    if (visit_.empty())
        visit_ = fmt::format("auto-{:%Y%m%d-%H%M%S}-{}", fmt::localtime(std::time(nullptr)), processId());
    if (path_.empty()) {
        std::string scene = utf8Of(fs::path(latest.state.scene.origin->name).stem());
        scene = scene.substr(0, std::min<std::size_t>(scene.find(" auto-"), 100));
        path_ = stateFolder() / fmt::format("{} {}.{}.mfsave", scene, visit_, ++files_);
    }
    writing_ =
        std::async(std::launch::async, [path = path_, snapshot = std::move(latest), stopwatch = sinceSave_] {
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
            replies_.complain(fmt::format("There is no autosave: {}", error.what()));
    }
}

} // namespace manafield::app
