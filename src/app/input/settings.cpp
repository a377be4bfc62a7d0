#include "app/input/settings.hpp"

#include "io/sections.hpp"
#include "platform/file.hpp"
#include "platform/output_file.hpp"

#include <fmt/format.h>

#include <utility>

namespace manafield::app {

namespace {

Settings readSettings(const std::filesystem::path& path) {
    static constexpr std::array<Table, 1> tables{{{"keys"}}};
    const TomlFile document(readFile(path, 1'000'000), utf8Of(path), tables);
    Settings settings;
    readInto(settings, settingParameters(), document.top(), document.tableNames());
    const Section& keys = document.single("keys");
    for (const Entry& entry : keys.entries) {
        const std::string& text = textOf(keys, entry);
        const std::string loser =
            locating(entry.where, "", [&] { return settings.keys.bind(entry.key, Chord::parse(text)); });
        if (const Entry* rival = keys.find(loser); rival && rival < &entry)
            failAt(entry.where, fmt::format("{} and {} have the same key", loser, entry.key));
    }
    return settings;
}

std::string settingsText(const Settings& settings) {
    const Settings standard;
    std::string keys;
    for (const auto& [name, chord] : settings.keys.all())
        if (chord != standard.keys[name])
            keys += fmt::format("{} = {}\n", name, tomlText(chord.name()));
    return linesOf(settingParameters(), settings, &standard) + headed("[keys]", keys);
}

} // namespace

Parameters<Settings> settingParameters() {
    static constexpr std::array<std::string_view, 2> filmFormats{"mp4", "gif"};
    static const auto table = std::to_array<Parameter<Settings>>({
        member<&Settings::scale>(
            {.key = "scale", .help = "The size of the interface. 0 follows the display.", .valid = {0, 4}}),
        member<&Settings::historyMemory>(
            {.key = "history_memory",
             .unit = "MB",
             .help = "The memory for rewind and undo. A state needs to fit into a quarter of it.",
             .valid = {1, 1e6},
             .slider = {32, 16384}}),
        member<&Settings::brushSize>({.key = "brush_size",
                                      .unit = "pixels",
                                      .help = "The brush's radius.",
                                      .valid = {1, 2000},
                                      .slider = {2, 400}}),
        member<&Settings::brushFlow>({.key = "brush_flow",
                                      .help = "How fast the brush paints. At 1 it adds ten times the field's "
                                              "mean density a second, and at least 200 particles.",
                                      .valid = {0.001, 1000},
                                      .slider = {0.03, 30}}),
        member<&Settings::effects>(
            {.key = "effects", .help = "Sparks and puffs that mark events. They never change the run."}),
        member<&Settings::filmFormat>({.key = "film_format",
                                       .help = "An mp4 is far smaller and has all the colours.",
                                       .choices = filmFormats}),
        member<&Settings::filmWidth>({.key = "film_width",
                                      .unit = "pixels",
                                      .help = "An mp4 needs an even number.",
                                      .valid = {16, 8192},
                                      .slider = {160, 3840}}),
        member<&Settings::filmHeight>({.key = "film_height",
                                       .unit = "pixels",
                                       .help = "An mp4 needs an even number.",
                                       .valid = {16, 8192},
                                       .slider = {90, 2160}}),
        member<&Settings::filmFps>({.key = "film_fps",
                                    .unit = "per s",
                                    .help = "Frames per simulated second.",
                                    .valid = {0.01, 1000},
                                    .slider = {5, 60}}),
    });
    return table;
}

SettingsFile::SettingsFile() {
    try {
        if (std::filesystem::exists(path_))
            stored_ = readSettings(path_);
    } catch (const std::exception& error) {
        complaint_ = fmt::format("Using the default settings. {}", error.what());
    }
}

void SettingsFile::store(const Settings& settings) {
    if (std::exchange(stored_, settings) == settings)
        return;
    std::filesystem::create_directories(path_.parent_path());
    if (!complaint_.empty() && std::filesystem::exists(path_))
        std::filesystem::rename(path_, utf8Of(path_) + ".broken");
    complaint_.clear();
    writeFile(path_, settingsText(settings));
}

} // namespace manafield::app
