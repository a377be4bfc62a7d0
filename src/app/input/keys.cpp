#include "app/input/keys.hpp"

#include "core/text.hpp"
#include "platform/window/glfw.hpp"

#include <fmt/format.h>

#include <map>

namespace manafield::app {

namespace {

constexpr std::array<std::pair<int, std::string_view>, 4> modifierNames{{{GLFW_MOD_CONTROL, "Ctrl+"},
                                                                         {GLFW_MOD_ALT, "Alt+"},
                                                                         {GLFW_MOD_SUPER, "Super+"},
                                                                         {GLFW_MOD_SHIFT, "Shift+"}}};

const std::map<int, std::string>& keyNames() {
    static const auto names = [] {
        std::map<int, std::string> all{{0, "none"},
                                       {GLFW_KEY_SPACE, "Space"},
                                       {GLFW_KEY_WORLD_1, "World1"},
                                       {GLFW_KEY_WORLD_2, "World2"},
                                       {GLFW_KEY_PAUSE, "Pause"},
                                       {GLFW_KEY_PRINT_SCREEN, "Print"}};
        const auto addRun = [&](int key, std::initializer_list<const char*> run) {
            for (const char* name : run)
                all[key++] = name;
        };
        addRun(GLFW_KEY_ESCAPE, {"Esc", "Enter", "Tab", "Backspace", "Insert", "Delete", "Right", "Left",
                                 "Down", "Up", "PageUp", "PageDown", "Home", "End"});
        addRun(GLFW_KEY_KP_0, {"Num0", "Num1", "Num2", "Num3", "Num4", "Num5", "Num6", "Num7", "Num8", "Num9",
                               "Num.", "Num/", "Num*", "Num-", "NumPlus", "NumEnter"});
        for (int key = GLFW_KEY_F1; key <= GLFW_KEY_F25; ++key)
            all[key] = fmt::format("F{}", key - GLFW_KEY_F1 + 1);
        for (const char key : std::string_view("',-./0123456789;=ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]`"))
            all[key] = key;
        return all;
    }();
    return names;
}

bool isLetter(int key) {
    return key >= 'A' && key <= 'Z';
}

/// What the user's layout has on a key that types something; otherwise empty.
std::string printedOn(int key) {
    const char* printed = key > GLFW_KEY_SPACE && key <= GLFW_KEY_WORLD_2 ? glfwGetKeyName(key, 0) : nullptr;
    std::string label = printed ? printed : "";
    if (label.size() == 1 && isLetter(label[0] - 'a' + 'A'))
        label[0] = static_cast<char>(label[0] - 'a' + 'A');
    return label;
}

std::string prefixOf(int modifiers) {
    std::string prefix;
    for (const auto& [bit, name] : modifierNames)
        prefix += (modifiers & bit) != 0 ? name : "";
    return prefix;
}

} // namespace

bool isModifier(int key) {
    return key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER;
}

Chord Chord::of(const Input& event) {
    const std::string printed = (event.modifiers & GLFW_MOD_CONTROL) != 0 ? printedOn(event.code) : "";
    const bool byLetter = printed.size() == 1 && (isLetter(printed[0]) || isLetter(event.code));
    return {byLetter ? printed[0] : event.code, event.modifiers};
}

Chord Chord::parse(std::string_view text) {
    std::string rest = lowerCase(text);
    std::erase(rest, ' ');
    Chord chord;
    for (const auto& [bit, name] : modifierNames)
        if (const std::size_t at = rest.find(lowerCase(name)); at != std::string::npos) {
            chord.modifiers |= bit;
            rest.erase(at, name.size());
        }
    std::vector<std::string> names;
    for (const auto& [key, name] : keyNames())
        names.push_back(lowerCase(name));
    const std::size_t index =
        chooseName("a key", rest, std::vector<std::string_view>(names.begin(), names.end()));
    chord.key = std::next(keyNames().begin(), static_cast<std::ptrdiff_t>(index))->first;
    return chord.key == 0 ? Chord() : chord;
}

std::string Chord::name() const {
    return keyNames().contains(key) ? lowerCase(prefixOf(modifiers) + keyNames().at(key)) : "";
}

std::string Chord::label() const {
    if (key == 0)
        return "";
    const std::string printed = (modifiers & GLFW_MOD_CONTROL) != 0 && isLetter(key) ? "" : printedOn(key);
    return prefixOf(modifiers) + (printed.empty() ? keyNames().at(key) : printed);
}

} // namespace manafield::app
