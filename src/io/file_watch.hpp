#pragma once

#include "core/profile.hpp"

#include <filesystem>
#include <map>

namespace manafield {

/// Changes when a file does. That of a missing file is FileStamp().
using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

FileStamp stampOf(const std::filesystem::path& path);

/// Notices edits to files.
class FileWatch {
public:
    /// The file is now as we know it.
    void note(const std::filesystem::path& path, const FileStamp& stamp) { known_[path] = stamp; }
    /// Call every frame. True once for each edit, when the file has stopped changing: an editor may empty it
    /// first.
    bool edited(const std::filesystem::path& path);

private:
    std::map<std::filesystem::path, FileStamp> known_;
    FileStamp lastSeen_;
    Stopwatch sinceLook_;
};

} // namespace manafield
