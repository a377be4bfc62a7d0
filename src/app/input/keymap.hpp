#pragma once

#include "app/input/keys.hpp"

#include <map>

namespace manafield::app {

/// The key of each action and gizmo tool, by its name. No two have the same.
class Keymap {
public:
    /// The defaults.
    Keymap();

    Chord operator[](std::string_view name) const { return chords_.find(name)->second; }
    /// Such as "Undo (Ctrl+Z)".
    std::string withKey(std::string_view words, std::string_view name) const;
    /// Returns the name that lost the chord, if any. Throws an InputError for an unknown name or an unfit
    /// chord.
    std::string bind(const std::string& name, Chord chord);
    const std::map<std::string, Chord, std::less<>>& all() const { return chords_; }
    bool operator==(const Keymap&) const = default;

private:
    std::map<std::string, Chord, std::less<>> chords_;
};

} // namespace manafield::app
