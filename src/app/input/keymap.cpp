#include "app/input/keymap.hpp"

#include "app/input/actions.hpp"
#include "app/input/gizmo_tool.hpp"
#include "core/errors.hpp"

namespace manafield::app {

Keymap::Keymap() {
    for (const Action& each : actions())
        chords_.emplace(each.name, Chord::parse(each.defaultKey));
    for (const GizmoTool& tool : gizmoTools())
        chords_.emplace(tool.name(),
                        Chord::parse(tool.kind->keys.substr(static_cast<std::size_t>(tool.hand), 1)));
}

std::string Keymap::withKey(std::string_view words, std::string_view name) const {
    const std::string key = (*this)[name].label();
    return std::string(words) + (key.empty() ? "" : " (" + key + ")");
}

std::string Keymap::bind(const std::string& name, Chord chord) {
    std::vector<std::string_view> names;
    for (const auto& [known, bound] : chords_)
        names.emplace_back(known);
    chooseName("an action", name, names);
    if (chord.name().empty())
        throw InputError("that key cannot be used");
    for (const GizmoTool& tool : gizmoTools())
        if (tool.name() == name && chord.modifiers != 0)
            throw InputError("a gizmo needs a key by itself, because with Shift, Ctrl or Alt its key deletes");

    std::string loser;
    for (auto& [other, bound] : chords_)
        if (bound == chord && chord.key != 0 && other != name) {
            loser = other;
            bound = {};
        }
    chords_[name] = chord;
    return loser;
}

} // namespace manafield::app
