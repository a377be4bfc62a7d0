#include "app/input/controls.hpp"

#include "app/input/actions.hpp"
#include "core/errors.hpp"
#include "platform/window/glfw.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace manafield::app {

namespace {

/// In pixels of an ordinary display.
constexpr double pickRadius = 15;

} // namespace

void Controls::handle(const Input& event, bool mouseTaken, bool keysTaken) {
    using enum Input::Kind;
    const Point moved = event.cursor - std::exchange(cursor_, event.cursor);
    overPanel_ = mouseTaken;
    if (panning_)
        editor_.document.view().camera = editor_.view().draggedBy(moved);
    if ((event.kind == key || event.kind == button) && event.action == GLFW_RELEASE) {
        panning_ = panning_ && !(event.kind == button && event.code == GLFW_MOUSE_BUTTON_MIDDLE);
        if (hold_ && hold_->kind == event.kind && hold_->code == event.code) {
            follow(0); // up to where it was let go
            hold_.reset();
        }
        return;
    }

    if (event.action == GLFW_PRESS && !(event.kind == key && isModifier(event.code)))
        editor_.document.beginGesture();
    if (event.action == GLFW_PRESS)
        editor_.status.dismissGreeting();
    if (event.kind == key && !editor_.ui.rebinding.empty())
        return rebind(event);
    if (event.kind == key)
        pressKey(event, keysTaken || editor_.files.chooser());
    else if (event.kind == scroll && !mouseTaken)
        editor_.document.view().camera = editor_.view().zoomedAt(cursor_, std::pow(1.25, event.scroll));
    else if (event.kind == button && !mouseTaken)
        pressButton(event);
    else if (event.kind == drop && editor_.files.drop(event.path))
        std::tie(editor_.ui.tab, editor_.ui.panelShown) = std::pair(Tab::world, true);
}

void Controls::rebind(const Input& event) {
    if (isModifier(event.code) || event.action != GLFW_PRESS)
        return;
    const std::string name = std::exchange(editor_.ui.rebinding, "");
    if (event.code == GLFW_KEY_ESCAPE)
        return;
    try {
        const Chord chord = event.code == GLFW_KEY_BACKSPACE ? Chord() : Chord::of(event);
        if (const std::string loser = editor_.settings.keys.bind(name, chord); !loser.empty())
            editor_.status.say(
                fmt::format("{} was the key of '{}', which now has none.", chord.label(), loser));
    } catch (const InputError& error) {
        editor_.status.complain(error.what());
    }
}

void Controls::pressKey(const Input& event, bool typing) {
    const Keymap& keys = editor_.settings.keys;
    const bool command = (event.modifiers & GLFW_MOD_CONTROL) != 0;
    for (const Action& each : actions())
        if (keys[each.name] == Chord::of(event)) {
            if ((event.action == GLFW_PRESS || each.repeats) &&
                (!typing || (command && (&each == &action("quit") ||
                                         (each.menu == Menu::file && !editor_.files.chooser())))))
                each.perform(editor_);
            return;
        }
    for (const GizmoTool& tool : gizmoTools())
        if (event.code == keys[tool.name()].key && event.action == GLFW_PRESS && !typing)
            return useGizmoKey(tool, event);
}

const AnyGizmo* Controls::pick(const std::optional<GizmoSort>& sort) const {
    const View view = editor_.view();
    const Point point = view.pointAt(cursor_);
    const double farthest = pickRadius * view.uiScale() / view.pixelsPerUnit();
    double reach = farthest;
    const AnyGizmo* nearest = nullptr;
    const TileGrid grid(view.world());
    const Tile pointed = grid.tileOf(point);
    for (const AnyGizmo& gizmo : editor_.document.scene().gizmos) {
        double distance = view.world().distance(point, gizmo->position());
        for (const Tile offset : gizmo.tiles())
            if (gizmo->tileAt(grid, offset) == pointed)
                distance = std::min(distance, 0.99 * farthest);
        if ((!sort || GizmoSort::of(gizmo) == sort) && (distance < reach || (nearest && distance == reach))) {
            nearest = &gizmo; // of two on one spot, the one drawn on top
            reach = distance;
        }
    }
    return view.shows(cursor_) ? nearest : nullptr;
}

const AnyGizmo* Controls::hovered() const {
    return hold_ || panning_ || std::holds_alternative<WallTool>(editor_.ui.tool) || overPanel_ ? nullptr
                                                                                                : pick();
}

void Controls::useGizmoKey(const GizmoTool& tool, const Input& event) {
    if (event.modifiers == 0)
        return place(tool, event);
    const bool all = (event.modifiers & (GLFW_MOD_ALT | GLFW_MOD_CONTROL)) != 0;
    const GizmoSort sort = editor_.sortOf(tool);
    if (all ? deleteAll(editor_, sort) : event.modifiers != GLFW_MOD_SHIFT)
        return;
    if (const AnyGizmo* gizmo = pick(sort))
        editor_.document.edit(RemoveGizmos{{(*gizmo)->id}}, "delete");
    else
        editor_.status.say(fmt::format("There is no {}{} to delete. Press {} alone to place one.", sort.label(),
                                       all ? "" : " at the cursor",
                                       editor_.settings.keys[tool.name()].label()));
}

void Controls::place(const GizmoTool& tool, const Input& press) {
    const std::string label = editor_.sortOf(tool).label();
    if (!editor_.view().shows(cursor_))
        return editor_.status.say(fmt::format("Point at the world to place the {}.", label));
    const std::string name = "place " + label;
    if (!editor_.document.edit(AddGizmo{editor_.document.scene().newGizmo(
                                   *tool.kind, editor_.view().pointAt(cursor_), editor_.polarityOf(tool.hand))},
                               name))
        return;
    const std::vector<Parameter<Gizmo>>& parameters = tool.kind->parameters;
    if (const auto angle =
            std::find_if(parameters.begin(), parameters.end(), std::mem_fn(&ParameterInfo::aims));
        angle != parameters.end() && !hold_) {
        hold_ = {press.kind, press.code, Aim{editor_.document.scene().gizmos.back()->id, angle->key, name}};
        editor_.status.say(fmt::format("To aim a {}, move the mouse before you let go.", label));
    }
    if (overPanel_)
        editor_.status.say(editor_.settings.keys.withKey(
            fmt::format("The {} is behind the panel, which you can hide", label), "panel"));
}

void Controls::pressButton(const Input& event) {
    if (event.code == GLFW_MOUSE_BUTTON_MIDDLE)
        panning_ = true;
    if (event.code > GLFW_MOUSE_BUTTON_RIGHT || !editor_.view().shows(cursor_) || hold_)
        return;
    const bool left = event.code == GLFW_MOUSE_BUTTON_LEFT;
    const auto hold = [&](auto doing) { hold_ = {event.kind, event.code, std::move(doing)}; };
    const auto* laying = std::get_if<WallTool>(&editor_.ui.tool);
    if (laying && !laying->terrain.empty() && editor_.paintedTerrain() == 0) {
        editor_.status.say("That terrain is gone. Choose another in the World tab.");
        editor_.ui.tool = BrushTool();
    } else if (laying) {
        hold(WallStroke{left && (event.modifiers & GLFW_MOD_SHIFT) == 0, laying->terrain, cursor_});
    } else if ((event.modifiers & GLFW_MOD_SHIFT) != 0 ||
               (left && std::holds_alternative<EraserTool>(editor_.ui.tool))) {
        hold(Stroke(editor_, std::nullopt, cursor_));
    } else if (const AnyGizmo* gizmo = left ? pick() : nullptr) {
        editor_.select((*gizmo)->id);
        hold(
            Drag{(*gizmo)->id, cursor_,
                 editor_.document.scene().world.offset(editor_.view().pointAt(cursor_), (*gizmo)->position())});
    } else if (const auto* tool = std::get_if<GizmoTool>(&editor_.ui.tool); tool && left) {
        place(*tool, event);
    } else {
        hold(Stroke(editor_, left ? Hand::left : Hand::right, cursor_));
    }
}

void Controls::drag(Drag& held) {
    const View view = editor_.view();
    held.moving = held.moving || glm::distance(cursor_, held.pressedAt) > dragThreshold * view.uiScale();
    const AnyGizmo* gizmo = editor_.document.scene().find(held.id);
    const Point to = view.world().wrap(view.pointAt(cursor_) + held.grip);
    if (held.moving && gizmo && (*gizmo)->position() != to)
        editor_.document.edit(MoveGizmo{held.id, to}, "move");
}

void Controls::aim(const Aim& held) {
    const AnyGizmo* gizmo = editor_.document.scene().find(held.id);
    if (!gizmo)
        return;
    const Point toCursor = cursor_ - editor_.view().pixelOf((*gizmo)->position());
    const double angle = std::round(glm::degrees(std::atan2(toCursor.y, toCursor.x)));
    if (glm::length(toCursor) > pickRadius * editor_.view().uiScale() && angle != gizmo->get(held.key))
        editor_.document.edit(SetGizmo{held.id, std::string(held.key), angle}, held.gestureName);
}

std::vector<Tile> Controls::tilesAlong(Point from, Point to, double radius) const {
    const View view = editor_.view();
    const TileGrid grid(view.world());
    const Point tilePixels = grid.size() * view.pixelsPerUnit();
    const double stride = std::max(std::min(tilePixels.x, tilePixels.y), radius) / 2;
    const int samples = 1 + static_cast<int>(std::min(glm::distance(from, to) / stride, 1e5));
    const glm::ivec2 reach = glm::min(radius / tilePixels, Point(grid.count()) / 2.0);
    std::vector<Tile> tiles;
    for (int i = 0; i <= samples; ++i)
        if (const Point pixel = glm::mix(from, to, 1.0 * i / samples); view.shows(pixel))
            for (int row = -reach.y; row <= reach.y; ++row)
                for (int column = -reach.x; column <= reach.x; ++column)
                    if (const Tile tile = grid.tileOf(view.pointAt(pixel)) + Tile(column, row);
                        glm::length(Point(column, row) * tilePixels) <= radius && !grid.beyond(tile))
                        tiles.push_back(grid.wrap(tile));
    return tiles;
}

void Controls::lay(WallStroke& held) {
    const Scene& scene = editor_.document.scene();
    const TileGrid grid(scene.world);
    const TerrainId wanted = held.building ? scene.terrain.find(held.terrain) : 0;
    // Terrain covers land and not lines, so it is as wide as the brush.
    const double radius = held.terrain.empty() ? 0 : editor_.settings.brushSize * editor_.view().uiScale();
    SetWalls walls{{}, held.building};
    PaintTerrain terrain;
    for (const Tile tile : tilesAlong(std::exchange(held.last, cursor_), cursor_, radius))
        if (held.terrain.empty() && scene.walls.blocks(grid, tile) != held.building)
            walls.tiles.push_back(tile);
        else if (!held.terrain.empty() && scene.terrain.at(grid.indexOf(tile)) != wanted)
            terrain.tiles.emplace_back(tile, wanted);
    const std::string name =
        fmt::format("{} {}", held.building ? "paint" : "erase", held.terrain.empty() ? "walls" : "terrain");
    if ((!walls.tiles.empty() && !editor_.document.edit(walls, name)) ||
        (!terrain.tiles.empty() && !editor_.document.edit(terrain, name)))
        hold_.reset();
}

void Controls::update(double seconds, bool mouseTaken) {
    overPanel_ = mouseTaken;
    follow(seconds);
}

std::optional<CursorMark> Controls::cursorMark() const {
    const View view = editor_.view();
    const Point brush(2 * editor_.settings.brushSize * view.uiScale());
    if (const auto* stroke = hold_ ? std::get_if<Stroke>(&hold_->doing) : nullptr; stroke && stroke->flowing())
        return {
            {cursor_, brush,
             stroke->hand() ? editor_.polarities()[editor_.polarityOf(*stroke->hand())].colour : colours::text,
             true}};
    if (overPanel_ || !view.shows(cursor_))
        return std::nullopt;
    if (std::holds_alternative<EraserTool>(editor_.ui.tool) || editor_.paintedTerrain() != 0)
        return {{cursor_, brush, colours::mutedText, true}};
    if (const TileGrid grid(view.world()); std::holds_alternative<WallTool>(editor_.ui.tool))
        return {{view.pixelOf(grid.centreOf(grid.tileOf(view.pointAt(cursor_)))),
                 grid.size() * view.pixelsPerUnit(), colours::text, false}};
    return std::nullopt;
}

void Controls::follow(double seconds) {
    if (!hold_ || editor_.document.busy())
        return;
    if (auto* stroke = std::get_if<Stroke>(&hold_->doing)) {
        stroke->flow(editor_, cursor_, seconds);
    } else if (auto* held = std::get_if<Drag>(&hold_->doing)) {
        drag(*held);
    } else if (auto* wallStroke = std::get_if<WallStroke>(&hold_->doing)) {
        lay(*wallStroke);
    } else {
        aim(std::get<Aim>(hold_->doing));
    }
}

} // namespace manafield::app
