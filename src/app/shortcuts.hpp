#pragma once

#include "app/session.hpp"

namespace manafield::app {

/// A key other than a gizmo's. The help screen is made from these.
struct Shortcut {
    /// A GLFW key. With Ctrl, it is the letter on the key, wherever the layout puts that.
    int key;
    int modifiers;
    bool repeats;
    std::string_view help;
    void (*act)(Session&);

    bool matches(const Event& event) const;
    std::string label() const;
};

std::span<const Shortcut> shortcuts();

/// What is printed on the user's key.
std::string keyLabel(int key);

/// The next round number above or below: ... 800, 900, 1000, 1500, 2000, 2500, 3000, 4000 ...
std::size_t roundStep(std::size_t value, bool up);

} // namespace manafield::app
