#include "platform/part_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <random>

namespace manafield {

namespace {

constexpr std::string_view partPrefix = ".manafield-";
constexpr std::string_view partSuffix = ".part";
constexpr std::size_t partLetters = 6;
constexpr mode_t asUmaskAllows = 0666;

void requireDone(bool done) {
    if (!done)
        throw std::system_error(errno, std::generic_category());
}

std::string randomPartName() {
    return fmt::format("{}{:0{}x}{}", partPrefix, std::random_device()() >> (32 - 4 * partLetters), partLetters,
                       partSuffix);
}

bool isPartName(std::string_view name) {
    return name.size() == partPrefix.size() + partLetters + partSuffix.size() && name.starts_with(partPrefix) &&
           name.ends_with(partSuffix);
}

void removeAbandoned(const std::filesystem::path& folder) {
    std::error_code error; // writing will say what is wrong with the folder
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        if (!isPartName(at->path().filename().native()))
            continue;
        const int file = open(at->path().c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
        if (file < 0)
            continue;
        if (flock(file, LOCK_SH | LOCK_NB) == 0)
            unlink(at->path().c_str());
        close(file);
    }
}

void syncFolder(const std::filesystem::path& folder) {
    const int opened = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (opened < 0) // one may write into a folder that one may not read
        return;
    const int error = fsync(opened) == 0 ? 0 : errno;
    close(opened);
    if (error != 0 && error != EINVAL) // some file systems have no such thing
        throw std::system_error(error, std::generic_category());
}

} // namespace

PartFile::PartFile(std::filesystem::path folder, Naming naming) : folder_(std::move(folder)) {
    removeAbandoned(folder_);
    for (bool opened = naming == Naming::whenDone && openNameless(); !opened;)
        opened = openNamed();
}

PartFile::~PartFile() {
    if (!name_.empty())
        unlink(name_.c_str());
}

bool PartFile::openNameless() {
#ifdef O_TMPFILE
    if (const int file = open(folder_.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, asUmaskAllows); file >= 0)
        adopt(file);
#endif
    return stream_ && access(path().c_str(), F_OK) == 0; // without /proc it could never get a name
}

bool PartFile::openNamed() {
    name_ = folder_ / randomPartName();
    const int file = open(name_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, asUmaskAllows);
    if (file < 0) {
        requireDone(errno == EEXIST);
        return false;
    }
    adopt(file);
    return access(name_.c_str(), F_OK) == 0; // until it was locked, it looked abandoned
}

void PartFile::adopt(int file) {
    flock(file, LOCK_EX); // where there are no locks, nobody gets the one to remove it either
    stream_.reset(fdopen(file, "w"));
    requireDone(stream_ != nullptr);
}

void PartFile::write(std::string_view bytes) {
    requireDone(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream_.get()) == 1);
}

std::filesystem::path PartFile::path() const {
    return name_.empty() ? fmt::format("/proc/self/fd/{}", descriptor()) : name_.string();
}

void PartFile::become(const std::filesystem::path& target) {
    requireDone(std::fflush(stream_.get()) == 0 && fsync(descriptor()) == 0);
    while (name_.empty()) { // a link cannot replace a file, so the way leads through another name
        const std::filesystem::path name = folder_ / randomPartName();
        if (linkat(AT_FDCWD, path().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0)
            name_ = name;
        else
            requireDone(errno == EEXIST);
    }
    std::filesystem::rename(name_, target);
    name_.clear();
    syncFolder(folder_);
}

} // namespace manafield
