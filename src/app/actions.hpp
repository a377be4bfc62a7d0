#pragma once

#include "app/keys.hpp"

#include <span>

namespace manafield::app {

class Session;

/// What a key or a menu item does. The menus, the help and the settings file are all made from these.
struct Action {
    /// In the settings file.
    std::string_view name;
    std::string_view menu;
    std::string_view label;
    std::string_view defaultKey;
    void (*act)(Session&);
    /// Whether its menu item has a tick, and whether it can be used now.
    bool (*ticked)(const Session&) = nullptr;
    bool (*possible)(const Session&) = nullptr;
    /// While its key is held.
    bool repeats = false;

    bool enabled(const Session& session) const { return !possible || possible(session); }
};

std::span<const Action> actions();
const Action& action(std::string_view name);

/// The next round number above or below: ... 800, 900, 1000, 1500, 2000, 2500, 3000, 4000 ...
std::size_t roundStep(std::size_t value, bool up);

} // namespace manafield::app
