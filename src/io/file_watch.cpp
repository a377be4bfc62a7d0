#include "io/file_watch.hpp"

namespace manafield {

FileStamp stampOf(const std::filesystem::path& path) {
    std::error_code missing;
    const FileStamp stamp{std::filesystem::last_write_time(path, missing),
                          std::filesystem::file_size(path, missing)};
    return missing ? FileStamp() : stamp;
}

bool FileWatch::edited(const std::filesystem::path& path) {
    if (sinceLook_.seconds() < 0.15)
        return false;
    sinceLook_.lap();
    const FileStamp stamp = stampOf(path);
    return std::exchange(lastSeen_, stamp) == stamp && stamp != FileStamp() &&
           std::exchange(known_[path], stamp) != stamp;
}

} // namespace manafield
