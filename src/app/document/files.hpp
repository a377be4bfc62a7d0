#pragma once

#include "app/document/document.hpp"
#include "app/document/file_chooser.hpp"
#include "platform/environment.hpp"

namespace manafield::app {

/// In the current folder, such as manafield-20270102-153000.png.
std::filesystem::path datedPath(std::string_view extension);

inline std::filesystem::path settingsPath() {
    return configFolder() / "settings.toml";
}

inline std::filesystem::path ownEffectsPath() {
    return configFolder() / "effects.toml";
}

/// What the window reads whatever its scene is: the settings, and the effects with their sprites.
Inputs inputsOfWindow(const std::filesystem::path& effects);

/// Opens and saves, and reloads a scene whose file is edited.
class Files {
public:
    Files(Document& document, std::filesystem::path effects);

    /// A built-in name, a scene or a save. An empty name gives a new scene.
    void open(const std::string& name) { load({name}); }
    /// A picture or a table becomes the draft fill, and then this returns true. Anything else is opened.
    bool drop(const std::filesystem::path& path);
    /// Asks first, unless this work has been saved from here before.
    void save();

    void ask(FilePurpose purpose);
    /// Null unless it is asking.
    FileChooser* chooser() { return chooser_ ? &*chooser_ : nullptr; }
    /// Acts on the chooser's name, and stops asking if that will do.
    void submit();
    void cancel() { chooser_.reset(); }

    void receive(const Reply& reply);
    /// Call every frame.
    void watch();
    std::string title();

    /// The fill that the World tab would add.
    Fill draftFill{.shape = Shape::disc, .count = 1000};

private:
    /// The file behind one Origin. Undo can bring back an earlier scene, and with it its file.
    struct Link {
        /// A built-in name or a path.
        std::string name;
        std::vector<std::string> settings{};
        /// As the file has them. A reload that does not change them leaves the user's own alone.
        Overlays overlays{};
        /// As a save from here left the file. Any other stamp means that saving would overwrite something.
        std::optional<FileStamp> saved{};
    };

    Link& link();
    void load(const Open& request);
    void saveTo(const std::filesystem::path& path);
    void offer(const FillRead& read);

    Document& document_;
    std::filesystem::path effects_;
    std::map<std::shared_ptr<const Origin>, Link> links_;
    std::optional<FileChooser> chooser_;
    FileWatch watch_;
    /// The scene whose file is being read again.
    std::shared_ptr<const Origin> reloaded_;
};

} // namespace manafield::app
