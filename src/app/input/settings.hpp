#pragma once

#include "app/document/files.hpp"
#include "app/input/keymap.hpp"
#include "core/parameter.hpp"

#include <filesystem>

namespace manafield::app {

enum class FilmFormat : std::uint8_t { mp4, gif };

/// What belongs to the user and not to a scene. settings.cpp describes each member.
struct Settings {
    double scale = 0;
    std::size_t historyMemory = 512;
    double brushSize = 30;
    double brushFlow = 1;
    bool effects = true;
    FilmFormat filmFormat = FilmFormat::mp4;
    int filmWidth = 1280;
    int filmHeight = 720;
    double filmFps = 30;
    Keymap keys;

    std::size_t historyBytes() const { return historyMemory * 1'000'000; }
    bool operator==(const Settings&) const = default;
};

Parameters<Settings> settingParameters();

/// The settings on disk. A file that cannot be read costs only itself: the defaults hold, and it is kept aside.
class SettingsFile {
public:
    SettingsFile();

    const Settings& stored() const { return stored_; }
    /// Why the file was not used; empty if all is well.
    const std::string& complaint() const { return complaint_; }
    /// Writes only if they differ from what is stored.
    void store(const Settings& settings);

private:
    std::filesystem::path path_ = settingsPath();
    Settings stored_;
    std::string complaint_;
};

} // namespace manafield::app
