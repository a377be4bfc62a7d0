#include "app/document/file_chooser.hpp"
#include "core/text.hpp"
#include "platform/environment.hpp"
#include "platform/file.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace manafield::app {

namespace fs = std::filesystem;

std::vector<std::string> extensionsFor(FilePurpose purpose) {
    switch (purpose) {
    case FilePurpose::recover:
        return {".mfsave"};
    case FilePurpose::picture:
        return {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga"};
    case FilePurpose::table:
        return {".csv", ".tsv", ".txt"};
    default:
        return {".toml", ".mfsave"};
    }
}

FileChooser::FileChooser(FilePurpose purpose, const fs::path& folder, std::string suggestion)
    : name(std::move(suggestion)), purpose_(purpose) {
    extension_ = extension();
    enter(folder);
}

bool FileChooser::fits(const fs::path& path) const {
    const std::vector<std::string> all = extensionsFor(purpose_);
    return std::count(all.begin(), all.end(), extensionOf(path)) > 0;
}

void FileChooser::enter(const fs::path& folder) {
    std::error_code error;
    folder_ = fs::weakly_canonical(folder, error);
    items_.clear();
    for (fs::directory_iterator at(folder_, error); !error && at != fs::directory_iterator();
         at.increment(error)) {
        std::error_code unreadable;
        const std::string entry = utf8Of(at->path().filename());
        const bool file = !at->is_directory(unreadable);
        if (!entry.starts_with('.') && (!file || fits(at->path())))
            items_.push_back({file, entry, at->last_write_time(unreadable)});
    }
    remark_ = error ? error.message() : "";
    std::sort(items_.begin(), items_.end(), [&](const Item& a, const Item& b) {
        return purpose_ == FilePurpose::recover
                   ? a.changed > b.changed
                   : std::pair(a.file, lowerCase(a.name)) < std::pair(b.file, lowerCase(b.name));
    });
    items_.insert(items_.begin(), {false, "..", {}});
}

std::string FileChooser::extension() const {
    return fits(name) ? extensionOf(name) : extension_;
}

void FileChooser::chooseExtension(const std::string& extension) {
    if (fits(name))
        name = utf8Of(fs::path(name).replace_extension(extension));
    extension_ = extension;
}

std::optional<fs::path> FileChooser::submit() {
    std::string typed(trimmed(name));
    if (!homeFolder().empty() && (typed == "~" || typed.starts_with("~/")))
        typed.replace(0, 1, utf8Of(homeFolder()));
    fs::path path = folder_ / typed;
    std::error_code error;
    if (fs::is_directory(path, error)) {
        enter(path);
        name.clear();
        return std::nullopt;
    }
    const bool saving = purpose_ == FilePurpose::save;
    if (saving && !fits(path))
        path += extension_;
    const bool exists = fs::exists(path, error);
    if (!fs::is_directory(path.parent_path(), error))
        remark_ = fmt::format("There is no folder {}.", utf8Of(path.parent_path()));
    else if (!saving && !exists)
        remark_ = fmt::format("There is no file {}.", typed);
    else if (saving && exists && std::exchange(doomed_, path) != path)
        remark_ = fmt::format("{} exists. Save again to replace it.", utf8Of(path.filename()));
    else
        return path;
    return std::nullopt;
}

} // namespace manafield::app
