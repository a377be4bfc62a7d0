#include "app/file_watch.hpp"

namespace manafield::app {

Stamp stampOf(const std::filesystem::path& path) {
    std::error_code missing;
    const Stamp stamp{std::filesystem::last_write_time(path, missing),
                      std::filesystem::file_size(path, missing)};
    return missing ? Stamp() : stamp;
}

bool FileWatch::edited(const std::filesystem::path& path) {
    if (sinceLook_.seconds() < 0.15)
        return false;
    sinceLook_.lap();
    const Stamp stamp = stampOf(path);
    return std::exchange(lastSeen_, stamp) == stamp && stamp != Stamp() &&
           std::exchange(known_[path], stamp) != stamp;
}

} // namespace manafield::app
