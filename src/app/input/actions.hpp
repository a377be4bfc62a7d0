#pragma once

#include "app/input/keys.hpp"

#include <array>
#include <span>

namespace manafield::app {

struct Editor;
struct GizmoSort;

enum class Menu : std::uint8_t { file, edit, rules, run, view, snake };
inline constexpr std::array<const char*, 6> menuNames{"File", "Edit", "Rules", "Run", "View", "Snake"};

/// What a key or a menu item does. The menus, the help and the settings file are all made from these.
struct Action {
    /// In the settings file.
    std::string_view name;
    Menu menu;
    std::string_view label;
    std::string_view defaultKey;
    void (*act)(Editor&);
    /// Whether its menu item has a tick, and whether it can be used now.
    bool (*ticked)(Editor&) = nullptr;
    bool (*possible)(Editor&) = nullptr;
    /// While its key is held.
    bool repeats = false;

    bool enabled(Editor& editor) const { return !possible || possible(editor); }
    /// Does it if it can be done now.
    void perform(Editor& editor) const {
        if (enabled(editor))
            act(editor);
    }
};

std::span<const Action> actions();
const Action& action(std::string_view name);

/// False if there was none.
bool deleteAll(Editor& editor, const GizmoSort& sort);

/// The next round number above or below: ... 800, 900, 1000, 1500, 2000, 2500, 3000, 4000 ...
std::size_t roundStep(std::size_t value, bool up);

} // namespace manafield::app
