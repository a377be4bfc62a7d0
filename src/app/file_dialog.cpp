#include "app/file_dialog.hpp"

#include "app/widgets.hpp"
#include "io/catalogue.hpp"

#include <fmt/chrono.h>

namespace manafield::app {

namespace fs = std::filesystem;

FileDialog::FileDialog(Question question) : question_(std::move(question)) {
    enter(question_.folder);
}

std::size_t FileDialog::kindOf(const fs::path& path) const {
    const std::vector<std::string>& all = question_.extensions;
    return static_cast<std::size_t>(std::find(all.begin(), all.end(), extensionOf(path)) - all.begin());
}

void FileDialog::enter(const fs::path& folder) {
    std::error_code error;
    question_.folder = fs::weakly_canonical(folder, error);
    items_.clear();
    for (fs::directory_iterator at(question_.folder, error); !error && at != fs::directory_iterator();
         at.increment(error)) {
        std::error_code unreadable;
        const std::string name = at->path().filename().string();
        const bool file = !at->is_directory(unreadable);
        if (!name.starts_with('.') && (!file || kindOf(name) < question_.extensions.size()))
            items_.push_back({file, name, at->last_write_time(unreadable)});
    }
    remark_ = error ? error.message() : "";
    std::sort(items_.begin(), items_.end(), [&](const Item& a, const Item& b) {
        return question_.latestFirst
                   ? a.changed > b.changed
                   : std::pair(a.file, lowerCase(a.name)) < std::pair(b.file, lowerCase(b.name));
    });
    items_.insert(items_.begin(), {false, "..", {}});
}

bool FileDialog::drawList() {
    bool chosen = false;
    std::optional<fs::path> entered;
    gui::list("files", items_.size(), std::min(gui::scaled(260), 0.4f * ImGui::GetIO().DisplaySize.y),
              [&](std::size_t i) {
                  const Item& item = items_[i];
                  if (gui::selectable(item.file ? item.name : item.name + '/',
                                      item.file && item.name == question_.name,
                                      item.file ? palette::text : palette::negative)) {
                      if (item.file)
                          question_.name = item.name;
                      else if (!ImGui::IsMouseDoubleClicked(
                                   ImGuiMouseButton_Left)) // its first click has already gone in
                          entered = question_.folder / item.name;
                      chosen = item.file && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
                  }
                  if (item.file) {
                      const auto changed = std::chrono::time_point_cast<std::chrono::seconds>(
                          std::chrono::file_clock::to_sys(item.changed));
                      gui::textAtRight(
                          fmt::format("{:%Y-%m-%d %H:%M}", fmt::localtime(changed.time_since_epoch().count())),
                          palette::mutedText);
                  }
              });
    if (entered)
        enter(*entered);
    return chosen;
}

void FileDialog::drawKinds() {
    if (kindOf(question_.name) < question_.extensions.size())
        kind_ = kindOf(question_.name);
    for (std::size_t i = 0; i < question_.extensions.size(); ++i) {
        if (i > 0)
            ImGui::SameLine();
        if (gui::toggleButton(question_.extensions[i], i == kind_, {gui::scaled(80), 0})) {
            if (kindOf(question_.name) < question_.extensions.size())
                question_.name = fs::path(question_.name).replace_extension(question_.extensions[i]).string();
            kind_ = i;
            focusWanted_ = true;
        }
    }
    gui::text(question_.meanings[kind_], palette::mutedText);
}

bool FileDialog::submit() {
    std::string typed(trimmed(question_.name));
    if (const char* home = std::getenv("HOME"); home && (typed == "~" || typed.starts_with("~/")))
        typed.replace(0, 1, home);
    fs::path path = question_.folder / typed;
    std::error_code error;
    if (fs::is_directory(path, error)) {
        enter(path);
        question_.name.clear();
        return false;
    }
    if (saving() && kindOf(path) == question_.extensions.size())
        path += question_.extensions[kind_];
    const bool exists = fs::exists(path, error);
    if (!fs::is_directory(path.parent_path(), error))
        remark_ = fmt::format("There is no folder {}.", path.parent_path().string());
    else if (!saving() && !exists)
        remark_ = fmt::format("There is no file {}.", typed);
    else if (saving() && exists && std::exchange(doomed_, path) != path)
        remark_ = fmt::format("{} exists. Save again to replace it.", path.filename().string());
    else
        return question_.answer(path), true;
    return false;
}

bool FileDialog::draw(bool escaped) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::OpenPopup("file");
    ImGui::SetNextWindowPos({display.x / 2, 0.1f * display.y}, ImGuiCond_Always, {0.5f, 0});
    ImGui::SetNextWindowSize({std::min(gui::scaled(600), display.x), 0});
    if (!ImGui::BeginPopupModal("file", nullptr, gui::floating))
        return true;
    ImGui::PushTextWrapPos();
    gui::text(question_.title);
    gui::text(question_.folder.string(), palette::mutedText);
    bool answered = drawList() && submit();
    ImGui::SetNextItemWidth(-1);
    const bool entered =
        gui::inputText("##name", "a name or a path", question_.name, ImGuiInputTextFlags_EnterReturnsTrue);
    answered = answered || (entered && submit());
    if (std::exchange(focusWanted_, false) || (entered && !answered))
        ImGui::SetKeyboardFocusHere(-1);
    if (saving())
        drawKinds();
    if (ImGui::Button(saving() ? "Save" : "Open", {gui::scaled(80), 0}))
        answered = submit();
    ImGui::SameLine();
    const bool cancelled = ImGui::Button("Cancel", {gui::scaled(80), 0}) || escaped;
    ImGui::SameLine();
    gui::text(remark_, palette::warning);
    ImGui::PopTextWrapPos();
    const bool done = cancelled || answered;
    if (done)
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return !done;
}

} // namespace manafield::app
