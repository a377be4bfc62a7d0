#pragma once

#include "app/file_dialog.hpp"
#include "app/file_watch.hpp"
#include "app/studio.hpp"
#include "io/inputs.hpp"

#include <map>

namespace manafield::app {

class Session;

/// In the current folder, such as manafield-20270102-153000.png.
std::filesystem::path datedPath(std::string_view extension);

/// What the window reads whatever its scene is: the settings, and the effects with their sprites.
Inputs inputsOfWindow(const std::filesystem::path& effects);

/// Opens and saves, and reloads a scene whose file is edited.
class Files {
public:
    explicit Files(Session& session);

    /// A built-in name, a scene or a save.
    void open(const std::string& name);
    void openEmpty();
    /// A picture or a table becomes the World tab's next fill; anything else is opened.
    void drop(const std::filesystem::path& path);
    /// Asks first, unless this work has been saved from here before.
    void save();
    void toggleRecording();

    void askToOpen();
    void askToRecover();
    void askToSave();
    /// For the picture or table of the World tab's next fill.
    void askForFillFile();
    bool asking() const { return dialog_.has_value(); }

    /// Call every frame. It draws the dialog, and watches the file.
    void update();
    /// Call when the state may be another scene's. Each keeps its own overlays and camera.
    void followOrigin();
    std::string title();

private:
    /// The file behind one Origin. Undo can bring back an earlier scene, and with it its file.
    struct Link {
        /// A built-in name or a path.
        std::string name;
        std::vector<std::string> settings{};
        /// As a save from here left the file. Any other stamp means that saving would overwrite something.
        std::optional<Stamp> saved{};
        /// How it was last looked at.
        Outlook outlook{};
    };

    Link& link();
    void load(const Link& from, bool reloading);
    /// Reads a picture or a table, and hands over a fill that holds it.
    void readFill(Shape shape, const std::filesystem::path& path,
                  std::function<void(Session&, const Fill&)> use);
    void saveTo(const std::filesystem::path& path);
    /// Where a dialog starts.
    std::filesystem::path folder();

    Session& session_;
    std::map<std::shared_ptr<const Origin>, Link> links_;
    std::optional<FileDialog> dialog_;
    FileWatch watch_;
    std::shared_ptr<const Origin> shown_;
    /// As the file last had it. A reload that does not change it leaves the user's own alone.
    Display fileDisplay_;
};

} // namespace manafield::app
