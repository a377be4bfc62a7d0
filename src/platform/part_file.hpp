#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

namespace manafield {

/// An unfinished file in a folder. Where the file system allows it, it has no name, so that not even a kill
/// leaves it behind. Elsewhere it has a hidden name, and a lock that tells it from those that a kill did leave.
/// Every call throws a std::system_error if it fails.
class PartFile {
public:
    enum class Naming : std::uint8_t { whenDone, atOnce };

    /// Also removes the folder's abandoned part files.
    explicit PartFile(std::filesystem::path folder, Naming naming = Naming::whenDone);
    PartFile(const PartFile&) = delete;
    PartFile& operator=(const PartFile&) = delete;
    ~PartFile();

    void write(std::string_view bytes);
    int descriptor() const { return fileno(stream_.get()); }
    /// It opens the file in this process, and in a child that inherits descriptor().
    std::filesystem::path path() const;
    /// Gives it the name of a file in its folder. Both the contents and the name then outlast a power cut.
    void become(const std::filesystem::path& target);

private:
    bool openNameless();
    bool openNamed();
    void adopt(int file);

    std::filesystem::path folder_;
    std::filesystem::path name_;
    std::unique_ptr<FILE, int (*)(FILE*)> stream_{nullptr, std::fclose};
};

} // namespace manafield
