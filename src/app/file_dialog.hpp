#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace manafield::app {

/// Asks for a file, inside the window.
class FileDialog {
public:
    struct Question {
        std::string title;
        std::filesystem::path folder;
        std::string name{};
        /// In lower case.
        std::vector<std::string> extensions;
        /// What each extension stands for. A dialog that has them saves.
        std::vector<std::string> meanings{};
        bool latestFirst = false;
        std::function<void(const std::filesystem::path&)> answer;
    };

    explicit FileDialog(Question question);

    /// False once it has been answered or cancelled.
    bool draw(bool escaped);

private:
    struct Item {
        bool file;
        std::string name;
        std::filesystem::file_time_type changed;
    };

    bool saving() const { return !question_.meanings.empty(); }
    /// Its index, or the number of extensions.
    std::size_t kindOf(const std::filesystem::path& path) const;
    void enter(const std::filesystem::path& folder);
    /// Whether a file was double-clicked.
    bool drawList();
    void drawKinds();
    /// Whether that answered the question.
    bool submit();

    Question question_;
    std::vector<Item> items_;
    std::size_t kind_ = 0;
    std::string remark_;
    /// The file that the user has been warned about replacing.
    std::filesystem::path doomed_;
    bool focusWanted_ = true;
};

} // namespace manafield::app
