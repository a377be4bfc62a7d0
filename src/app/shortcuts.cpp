#include "app/shortcuts.hpp"

#include "app/glfw.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

template <bool Up>
void stepLimit(Session& session) {
    const std::size_t limit = roundStep(session.runner.rules().limit, Up);
    session.setRule("limit", static_cast<double>(limit));
    session.say(fmt::format("Limit {}", withSeparators(limit)));
}

void toggleInertia(Session& session) {
    const bool inertia = !session.runner.rules().inertia;
    session.setRule("inertia", inertia ? 1 : 0);
    session.say(inertia ? "Inertia on" : "Inertia off");
}

void dismiss(Session& session) {
    session.helpShown = false;
    session.tool.reset();
    session.notice.reset();
}

} // namespace

std::span<const Shortcut> shortcuts() {
    static constexpr auto table = std::to_array<Shortcut>({
        {GLFW_KEY_SPACE, 0, false, "Pause or play", [](Session& s) { s.runner.setPaused(!s.runner.paused()); }},
        {GLFW_KEY_PERIOD, 0, true, "One step", [](Session& s) { s.runner.stepOnce(); }},
        {GLFW_KEY_UP, 0, true, "Raise the limit", stepLimit<true>},
        {GLFW_KEY_DOWN, 0, true, "Lower the limit", stepLimit<false>},
        {GLFW_KEY_I, 0, false, "Toggle inertia", toggleInertia},
        {GLFW_KEY_HOME, 0, false, "Fit the world", [](Session& s) { s.camera = {}; }},
        {GLFW_KEY_TAB, 0, false, "Hide or show the panel", [](Session& s) { s.panelShown = !s.panelShown; }},
        {GLFW_KEY_ESCAPE, 0, false, "Close help; click places particles again", dismiss},
        {GLFW_KEY_F1, 0, false, "Help", [](Session& s) { s.helpShown = !s.helpShown; }},
        {GLFW_KEY_F11, 0, false, "Full screen", [](Session& s) { s.window.toggleFullScreen(); }},
        {GLFW_KEY_F12, 0, false, "Screenshot", [](Session& s) { s.screenshotWanted = true; }},
        {GLFW_KEY_Q, GLFW_MOD_CONTROL, false, "Quit", [](Session& s) { s.window.close(); }},
    });
    return table;
}

bool Shortcut::matches(const Event& event) const {
    if (event.modifiers != modifiers || (event.action == GLFW_REPEAT && !repeats))
        return false;
    const std::string printed = keyLabel(event.code);
    const bool latin = printed.size() == 1;
    return (modifiers & GLFW_MOD_CONTROL) != 0 && latin ? printed[0] == key : event.code == key;
}

std::string Shortcut::label() const {
    return (modifiers & GLFW_MOD_CONTROL) != 0 ? fmt::format("Ctrl+{:c}", key) : keyLabel(key);
}

std::string keyLabel(int key) {
    static const std::map<int, std::string_view> unprintable{
        {GLFW_KEY_SPACE, "Space"}, {GLFW_KEY_UP, "Up"},   {GLFW_KEY_DOWN, "Down"},
        {GLFW_KEY_HOME, "Home"},   {GLFW_KEY_TAB, "Tab"}, {GLFW_KEY_ESCAPE, "Esc"}};
    if (const auto named = unprintable.find(key); named != unprintable.end())
        return std::string(named->second);
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F25)
        return fmt::format("F{}", key - GLFW_KEY_F1 + 1);
    const char* printed = key == GLFW_KEY_UNKNOWN ? nullptr : glfwGetKeyName(key, 0);
    std::string label = printed ? printed : "";
    if (label.size() == 1 && label[0] >= 'a' && label[0] <= 'z')
        label[0] = static_cast<char>(label[0] - 'a' + 'A');
    return label;
}

std::size_t roundStep(std::size_t value, bool up) {
    const std::size_t from = up || value == 0 ? value : value - 1;
    std::size_t decade = 100;
    while (decade * 10 <= from)
        decade *= 10;
    const std::size_t step = from >= 1000 && from < 3 * decade ? decade / 2 : decade;
    return std::min(from / step * step + (up ? step : 0), mostParticles);
}

} // namespace manafield::app
