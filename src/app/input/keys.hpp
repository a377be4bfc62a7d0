#pragma once

#include "platform/window/window.hpp"

namespace manafield::app {

/// A GLFW key, which is a position on the keyboard, and its modifiers. With Ctrl, a letter is instead whichever
/// key carries that letter, as in other programs.
struct Chord {
    /// 0 for none.
    int key = 0;
    int modifiers = 0;

    static Chord of(const Input& event);
    /// Such as "ctrl+shift+z", in any letter case. Throws an InputError.
    static Chord parse(std::string_view text);

    /// For the settings file, as on a US keyboard. Empty for a key that has no name.
    std::string name() const;
    /// As printed on the user's keys.
    std::string label() const;
    bool operator==(const Chord&) const = default;
};

bool isModifier(int key);

} // namespace manafield::app
