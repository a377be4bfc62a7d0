#include "app/input/actions.hpp"

#include "app/input/editor.hpp"
#include "app/input/ruleset_actions.hpp"
#include "gizmos/snake/snake.hpp"

#include <fmt/format.h>

namespace manafield::app {

namespace {

template <bool Up>
void stepLimit(Editor& editor) {
    const std::size_t limit = roundStep(editor.document.scene().rules.limit, Up);
    editor.document.edit(SetRule{"limit", static_cast<double>(limit)}, "limit");
    editor.status.say(fmt::format("Limit {}", withSeparators(limit)));
}

template <int Change>
void stepSpeed(Editor& editor) {
    editor.document.setSpeed(editor.document.speed() + Change);
    editor.status.say("Speed " + editor.document.speedLabel());
}

void toggleInertia(Editor& editor) {
    const bool inertia = !editor.document.scene().rules.inertia;
    editor.document.edit(SetRule{"inertia", inertia ? 1.0 : 0.0}, "inertia");
    editor.status.say(inertia ? "Inertia on" : "Inertia off");
}

bool hasSelection(Editor& editor) {
    return editor.document.selection() != nullptr;
}

void duplicate(Editor& editor) {
    AnyGizmo copy = *editor.document.selection();
    const Point beside = copy->position() + 30 * editor.view().uiScale() / editor.view().pixelsPerUnit();
    copy.forget();
    copy->moveTo(beside);
    const std::string stem = copy->name.substr(0, copy->name.find_last_not_of("0123456789") + 1);
    for (int number = 2; editor.document.scene().find(copy->name); ++number)
        copy->name = fmt::format("{}{}", stem, number);
    if (editor.document.edit(AddGizmo{copy}, "duplicate"))
        editor.select(editor.document.scene().gizmos.back()->id);
}

void dismiss(Editor& editor) {
    if (std::exchange(editor.ui.helpShown, false))
        return;
    editor.ui.tool = {};
    editor.select({});
    editor.status.dismiss();
}

void nextHeatMap(Editor& editor) {
    HeatMap& map = editor.document.view().overlays.heatMap;
    map = map == HeatMap::off ? HeatMap::density : map == HeatMap::density ? HeatMap::polarity : HeatMap::off;
}

template <bool Overlays::*Flag>
constexpr Action overlay(std::string_view name, std::string_view label, std::string_view key) {
    return {name,
            Menu::view,
            label,
            key,
            [](Editor& s) { s.document.view().overlays.*Flag = !(s.document.view().overlays.*Flag); },
            [](Editor& s) { return s.document.view().overlays.*Flag; }};
}

bool hasPlayer(Editor& editor) {
    return playersSnake(editor.document.scene().gizmos) != nullptr;
}

template <SnakeInput Wanted>
constexpr Action snakeMove(std::string_view name, std::string_view label, std::string_view key) {
    const auto steer = [](Editor& editor) {
        if (!editor.document.paused())
            editor.ui.panelShown = false; // it would hide a part of the world
        editor.document.edit(Steer{playersSnake(editor.document.scene().gizmos)->id, static_cast<int>(Wanted)},
                             "");
    };
    return {name, Menu::snake, label, key, steer, nullptr, hasPlayer};
}

void toggleFilm(Editor& editor) {
    const Settings& settings = editor.settings;
    editor.document.send(ToggleFilm{datedPath(settings.filmFormat == FilmFormat::gif ? ".gif" : ".mp4"),
                                    {glm::ivec2(settings.filmWidth, settings.filmHeight), settings.filmFps}});
}

template <bool In>
void zoom(Editor& editor) {
    editor.document.view().camera =
        editor.view().zoomedAt(Point(editor.view().framebuffer()) / 2.0, In ? 1.5 : 1 / 1.5);
}

} // namespace

std::span<const Action> actions() {
    using S = Editor&;
    static constexpr auto table = std::to_array<Action>({
        {"new", Menu::file, "New", "ctrl+n", [](S s) { s.files.open(""); }},
        {"open", Menu::file, "Open...", "ctrl+o", [](S s) { s.files.ask(FilePurpose::open); }},
        {"recover", Menu::file, "Recover an autosave...", "none",
         [](S s) { s.files.ask(FilePurpose::recover); }},
        {"save", Menu::file, "Save", "ctrl+s", [](S s) { s.files.save(); }},
        {"save_as", Menu::file, "Save as...", "ctrl+shift+s", [](S s) { s.files.ask(FilePurpose::save); }},
        {"screenshot", Menu::file, "Screenshot", "f12", [](S s) { s.ui.screenshotWanted = true; }},
        {"record", Menu::file, "Record a film", "f9", toggleFilm,
         [](S s) { return s.document.frame().filmSeconds.has_value(); }},
        {"quit", Menu::file, "Quit", "ctrl+q", [](S s) { s.ui.quitWanted = true; }},

        {"undo", Menu::edit, "Undo", "ctrl+z", [](S s) { s.document.send(Undo{}); }, nullptr, nullptr, true},
        {"redo", Menu::edit, "Redo", "ctrl+shift+z", [](S s) { s.document.send(Redo{}); }, nullptr, nullptr,
         true},
        {"duplicate", Menu::edit, "Duplicate the gizmo", "ctrl+d", duplicate, nullptr, hasSelection},
        {"delete", Menu::edit, "Delete the gizmo", "delete",
         [](S s) { s.document.edit(RemoveGizmos{{(*s.document.selection())->id}}, "delete"); }, nullptr,
         hasSelection},
        {"dismiss", Menu::edit, "Back to the brush", "esc", dismiss},
        {"wall_tool", Menu::edit, "Paint walls", "0", [](S s) { s.ui.tool = WallTool(); },
         [](S s) {
             return std::holds_alternative<WallTool>(s.ui.tool) &&
                    std::get<WallTool>(s.ui.tool).terrain.empty();
         }},
        {"clear", Menu::edit, "Clear the particles", "none",
         [](S s) { s.document.edit(ClearParticles{}, "clear"); }},
        {"next_polarity", Menu::edit, "Paint the next polarity", "b", nextBrushPolarity},

        {"randomise", Menu::rules, "Randomise", "r", randomise},
        {"mutate", Menu::rules, "Mutate", "m", mutate},
        {"mix", Menu::rules, "Mix the polarities evenly", "none", mixPolarities},
        {"copy_ruleset", Menu::rules, "Copy the ruleset", "ctrl+c", copyRuleset},
        {"paste_ruleset", Menu::rules, "Paste a ruleset", "ctrl+v", [](S s) { s.ui.pasteWanted = true; }},
        {"raise_limit", Menu::rules, "Raise the limit", "up", stepLimit<true>, nullptr, nullptr, true},
        {"lower_limit", Menu::rules, "Lower the limit", "down", stepLimit<false>, nullptr, nullptr, true},
        {"inertia", Menu::rules, "Inertia", "i", toggleInertia,
         [](S s) { return s.document.scene().rules.inertia; }},

        {"pause", Menu::run, "Pause", "space", [](S s) { s.document.setPaused(!s.document.paused()); },
         [](S s) { return s.document.paused(); }},
        {"step", Menu::run, "One step", ".", [](S s) { s.document.send(StepOnce{}); }, nullptr, nullptr, true},
        {"step_back", Menu::run, "One step back", ",", [](S s) { s.document.send(StepBack{}); }, nullptr,
         nullptr, true},
        {"faster", Menu::run, "Faster", "pageup", stepSpeed<1>},
        {"slower", Menu::run, "Slower", "pagedown", stepSpeed<-1>},
        {"restart", Menu::run, "Restart", "f5", [](S s) { s.document.edit(Restart{}, "restart"); }},

        snakeMove<SnakeInput::up>("snake_up", "Up", "w"),
        snakeMove<SnakeInput::left>("snake_left", "Left", "a"),
        snakeMove<SnakeInput::down>("snake_down", "Down", "s"),
        snakeMove<SnakeInput::right>("snake_right", "Right", "d"),
        snakeMove<SnakeInput::fire>("shoot", "Shoot venom", "e"),

        {"heat_map", Menu::view, "Next heat map", "h", nextHeatMap,
         [](S s) { return s.document.view().overlays.heatMap != HeatMap::off; }},
        overlay<&Overlays::arrows>("arrows", "Flow arrows", "f"),
        overlay<&Overlays::trails>("trails", "Trails", "t"),
        overlay<&Overlays::plots>("plots", "Plots", "p"),
        {"zoom_in", Menu::view, "Zoom in", "none", zoom<true>, nullptr, nullptr, true},
        {"zoom_out", Menu::view, "Zoom out", "none", zoom<false>, nullptr, nullptr, true},
        {"fit", Menu::view, "Show the whole world", "home", [](S s) { s.document.view().camera = {}; }},
        {"panel", Menu::view, "Panel", "tab", [](S s) { s.ui.panelShown = !s.ui.panelShown; },
         [](S s) { return s.ui.panelShown; }},
        {"full_screen", Menu::view, "Full screen", "f11", [](S s) { s.ui.fullScreenToggled = true; }},
        {"help", Menu::view, "Help and keys", "f1", [](S s) { s.ui.helpShown = !s.ui.helpShown; },
         [](S s) { return s.ui.helpShown; }},
    });
    return table;
}

const Action& action(std::string_view name) {
    for (const Action& each : actions())
        if (each.name == name)
            return each;
    throw std::logic_error(fmt::format("there is no action '{}'", name));
}

bool deleteAll(Editor& editor, const GizmoSort& sort) {
    RemoveGizmos all;
    for (const AnyGizmo& gizmo : editor.document.scene().gizmos)
        if (GizmoSort::of(gizmo) == sort)
            all.ids.push_back(gizmo->id);
    return !all.ids.empty() && editor.document.edit(all, "delete every " + sort.label());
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
