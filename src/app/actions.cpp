#include "app/actions.hpp"

#include "app/session.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

template <bool Up>
void stepLimit(Session& session) {
    const std::size_t limit = roundStep(session.scene().rules.limit, Up);
    session.setRule("limit", static_cast<double>(limit));
    session.say(fmt::format("Limit {}", withSeparators(limit)));
}

template <int Change>
void stepSpeed(Session& session) {
    session.setSpeed(session.speed() + Change);
    session.say("Speed " + speedLabel(session.speed()));
}

void toggleInertia(Session& session) {
    const bool inertia = !session.scene().rules.inertia;
    session.setRule("inertia", inertia ? 1 : 0);
    session.say(inertia ? "Inertia on" : "Inertia off");
}

template <bool Back>
void reverse(Session& session) {
    session.runner.postAndHoldInput([](Studio& studio) { studio.reverse(Back); });
}

void stepBack(Session& session) {
    session.runner.setPaused(true);
    session.runner.postAndHoldInput(
        [](Studio& studio) { studio.seek(std::max<Tick>(studio.history().timeline().extent().now, 1) - 1); });
}

bool hasSelection(const Session& session) {
    return session.selection() != nullptr;
}

void duplicate(Session& session) {
    AnyGizmo copy = *session.selection();
    const Point beside = copy->position() + 30 * session.view().uiScale() / session.view().pixelsPerUnit();
    copy.forget();
    copy->moveTo(beside);
    const std::string stem = copy->name.substr(0, copy->name.find_last_not_of("0123456789") + 1);
    for (int number = 2; session.scene().find(copy->name); ++number)
        copy->name = fmt::format("{}{}", stem, number);
    if (session.edit(AddGizmo{copy}, "duplicate"))
        session.select(session.scene().gizmos.back()->id);
}

void dismiss(Session& session) {
    if (std::exchange(session.helpShown, false))
        return;
    session.tool = {};
    session.select({});
    session.notice.reset();
}

void nextHeatMap(Session& session) {
    HeatMap& map = session.display.heatMap;
    map = map == HeatMap::off ? HeatMap::density : map == HeatMap::density ? HeatMap::polarity : HeatMap::off;
}

template <bool Display::*Flag>
constexpr Action overlay(std::string_view name, std::string_view label, std::string_view key) {
    return {name,
            "View",
            label,
            key,
            [](Session& s) { s.display.*Flag = !(s.display.*Flag); },
            [](const Session& s) { return s.display.*Flag; }};
}

template <Move Wanted>
constexpr Action snakeMove(std::string_view name, std::string_view label, std::string_view key) {
    const auto steer = [](Session& session) {
        const AnyGizmo& snake = *session.player();
        if (!session.runner.paused())
            session.panelShown = false; // it would hide a part of the board
        session.edit(Steer{snake->id, Wanted}, "");
    };
    return {name, "Snake", label, key, steer, nullptr, [](const Session& s) { return s.player() != nullptr; }};
}

template <bool In>
void zoom(Session& session) {
    session.camera = session.view().zoomedAt(Point(session.view().framebuffer()) / 2.0, In ? 1.5 : 1 / 1.5);
}

} // namespace

std::span<const Action> actions() {
    using S = Session&;
    using Seen = const Session&;
    static constexpr auto table = std::to_array<Action>({
        {"new", "File", "New", "ctrl+n", [](S s) { s.files.openEmpty(); }},
        {"open", "File", "Open...", "ctrl+o", [](S s) { s.files.askToOpen(); }},
        {"recover", "File", "Recover an autosave...", "none", [](S s) { s.files.askToRecover(); }},
        {"save", "File", "Save", "ctrl+s", [](S s) { s.files.save(); }},
        {"save_as", "File", "Save as...", "ctrl+shift+s", [](S s) { s.files.askToSave(); }},
        {"screenshot", "File", "Screenshot", "f12", [](S s) { s.screenshotWanted = true; }},
        {"record", "File", "Record a film", "f9", [](S s) { s.files.toggleRecording(); },
         [](Seen s) { return s.frame().filmSeconds.has_value(); }},
        {"quit", "File", "Quit", "ctrl+q", [](S s) { s.window.close(); }},

        {"undo", "Edit", "Undo", "ctrl+z", reverse<true>, nullptr, nullptr, true},
        {"redo", "Edit", "Redo", "ctrl+shift+z", reverse<false>, nullptr, nullptr, true},
        {"duplicate", "Edit", "Duplicate the gizmo", "ctrl+d", duplicate, nullptr, hasSelection},
        {"delete", "Edit", "Delete the gizmo", "delete",
         [](S s) { s.edit(RemoveGizmos{{(*s.selection())->id}}, "delete"); }, nullptr, hasSelection},
        {"dismiss", "Edit", "Back to the brush", "esc", dismiss},
        {"wall_tool", "Edit", "Paint walls", "0", [](S s) { s.tool = Trowel(); },
         [](Seen s) { return std::holds_alternative<Trowel>(s.tool); }},
        {"clear", "Edit", "Clear the particles", "none", [](S s) { s.edit(ClearParticles{}, "clear"); }},
        {"raise_limit", "Edit", "Raise the limit", "up", stepLimit<true>, nullptr, nullptr, true},
        {"lower_limit", "Edit", "Lower the limit", "down", stepLimit<false>, nullptr, nullptr, true},
        {"inertia", "Edit", "Inertia", "i", toggleInertia, [](Seen s) { return s.scene().rules.inertia; }},

        {"pause", "Run", "Pause", "space", [](S s) { s.runner.setPaused(!s.runner.paused()); },
         [](Seen s) { return s.runner.paused(); }},
        {"step", "Run", "One step", ".", [](S s) { s.runner.stepOnce(); }, nullptr, nullptr, true},
        {"step_back", "Run", "One step back", ",", stepBack, nullptr, nullptr, true},
        {"faster", "Run", "Faster", "pageup", stepSpeed<1>},
        {"slower", "Run", "Slower", "pagedown", stepSpeed<-1>},
        {"restart", "Run", "Restart", "f5", [](S s) { s.edit(Restart{}, "restart"); }},

        snakeMove<Move::up>("snake_up", "Up", "w"),
        snakeMove<Move::left>("snake_left", "Left", "a"),
        snakeMove<Move::down>("snake_down", "Down", "s"),
        snakeMove<Move::right>("snake_right", "Right", "d"),
        snakeMove<Move::fire>("shoot", "Shoot venom", "e"),

        {"heat_map", "View", "Next heat map", "h", nextHeatMap,
         [](Seen s) { return s.display.heatMap != HeatMap::off; }},
        overlay<&Display::arrows>("arrows", "Flow arrows", "f"),
        overlay<&Display::trails>("trails", "Trails", "t"),
        overlay<&Display::plots>("plots", "Plots", "p"),
        {"zoom_in", "View", "Zoom in", "none", zoom<true>, nullptr, nullptr, true},
        {"zoom_out", "View", "Zoom out", "none", zoom<false>, nullptr, nullptr, true},
        {"fit", "View", "Show the whole world", "home", [](S s) { s.camera = {}; }},
        {"panel", "View", "Panel", "tab", [](S s) { s.panelShown = !s.panelShown; },
         [](Seen s) { return s.panelShown; }},
        {"full_screen", "View", "Full screen", "f11", [](S s) { s.window.toggleFullScreen(); }},
        {"help", "View", "Help and keys", "f1", [](S s) { s.helpShown = !s.helpShown; },
         [](Seen s) { return s.helpShown; }},
    });
    return table;
}

const Action& action(std::string_view name) {
    for (const Action& each : actions())
        if (each.name == name)
            return each;
    throw std::logic_error(fmt::format("there is no action '{}'", name));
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
