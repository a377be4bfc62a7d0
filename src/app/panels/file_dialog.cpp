#include "app/gui/widgets.hpp"
#include "app/panels/panel.hpp"
#include <fmt/chrono.h>

namespace manafield::app {

namespace {

/// Returns whether a file was double-clicked.
bool drawFolder(FileChooser& chooser) {
    bool chosen = false;
    std::optional<std::filesystem::path> entered;
    const float height = std::min(gui::scaled(260), 0.4f * ImGui::GetIO().DisplaySize.y);
    gui::list("files", chooser.items().size(), height, [&](std::size_t i) {
        const FileChooser::Item& item = chooser.items()[i];
        if (gui::selectable(item.file ? item.name : item.name + '/', item.file && item.name == chooser.name,
                            item.file ? colours::text : colours::sky)) {
            const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            if (item.file)
                chooser.name = item.name;
            else if (!twice) // its first click has already gone in
                entered = chooser.folder() / item.name;
            chosen = item.file && twice;
        }
        if (item.file) {
            const auto changed = std::chrono::time_point_cast<std::chrono::seconds>(
                std::chrono::file_clock::to_sys(item.changed));
            gui::textAtRight(
                fmt::format("{:%Y-%m-%d %H:%M}", fmt::localtime(changed.time_since_epoch().count())),
                colours::mutedText);
        }
    });
    if (entered)
        chooser.enter(*entered);
    return chosen;
}

/// Returns whether one was clicked.
bool drawKinds(FileChooser& chooser) {
    bool clicked = false;
    for (const std::string& extension : extensionsFor(chooser.purpose())) {
        if (gui::toggleButton(extension, extension == chooser.extension(), {gui::scaled(80), 0})) {
            chooser.chooseExtension(extension);
            clicked = true;
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    gui::text(chooser.extension() == ".toml"
                  ? "A scene: the rules, walls, gizmos and fills as readable text. It starts from the fills."
                  : "The whole state, with every particle. It continues from this very step.",
              colours::mutedText);
    return clicked;
}

} // namespace

void drawFileDialog(Files& files) {
    if (!files.chooser())
        return;
    FileChooser& chooser = *files.chooser();
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const bool opening = !ImGui::IsPopupOpen("file");
    ImGui::OpenPopup("file");
    ImGui::SetNextWindowPos({display.x / 2, 0.1f * display.y}, ImGuiCond_Always, {0.5f, 0});
    ImGui::SetNextWindowSize({std::min(gui::scaled(600), display.x), 0});
    if (!ImGui::BeginPopupModal("file", nullptr, gui::floating))
        return;
    constexpr std::array titles{"Open a scene or a save", "Recover an autosave", "Save", "Choose a picture",
                                "Choose a table"};
    const bool saving = chooser.purpose() == FilePurpose::save;
    ImGui::PushTextWrapPos();
    gui::text(titles.at(static_cast<std::size_t>(chooser.purpose())));
    gui::text(utf8Of(chooser.folder()), colours::mutedText);
    bool submitted = drawFolder(chooser);
    const bool kindClicked = saving && drawKinds(chooser);
    ImGui::SetNextItemWidth(-1);
    const bool entered =
        gui::inputText("##name", "a name or a path", chooser.name, ImGuiInputTextFlags_EnterReturnsTrue);
    if (opening || entered || kindClicked)
        ImGui::SetKeyboardFocusHere(-1);
    submitted = gui::button(saving ? "Save" : "Open", {gui::scaled(80), 0}) || submitted || entered;
    ImGui::SameLine();
    const bool cancelled = gui::button("Cancel", {gui::scaled(80), 0}) || gui::escaped();
    ImGui::SameLine();
    gui::text(chooser.remark(), colours::warning);
    ImGui::PopTextWrapPos();
    if (cancelled)
        files.cancel();
    else if (submitted)
        files.submit();
    if (!files.chooser())
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

} // namespace manafield::app
