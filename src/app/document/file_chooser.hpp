#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace manafield::app {

enum class FilePurpose : std::uint8_t { open, recover, save, picture, table };

/// In lower case.
std::vector<std::string> extensionsFor(FilePurpose purpose);

/// The state of a dialog that asks for a file.
class FileChooser {
public:
    struct Item {
        bool file;
        std::string name;
        std::filesystem::file_time_type changed;
    };

    FileChooser(FilePurpose purpose, const std::filesystem::path& folder, std::string suggestion = "");

    FilePurpose purpose() const { return purpose_; }
    const std::filesystem::path& folder() const { return folder_; }
    const std::vector<Item>& items() const { return items_; }
    /// Why the last submit() gave nothing.
    const std::string& remark() const { return remark_; }

    void enter(const std::filesystem::path& folder);
    /// That of the name, or else the one that a save would add.
    std::string extension() const;
    void chooseExtension(const std::string& extension);
    /// The file, if the name is one that will do. A folder's name enters it.
    std::optional<std::filesystem::path> submit();

    /// As typed or clicked.
    std::string name;

private:
    bool fits(const std::filesystem::path& path) const;

    FilePurpose purpose_;
    std::filesystem::path folder_;
    std::vector<Item> items_;
    std::string extension_ = extensionsFor(purpose_).front();
    std::string remark_;
    /// The file that the user has been warned about replacing.
    std::filesystem::path doomed_;
};

} // namespace manafield::app
