#include "app/controls.hpp"

#include "app/glfw.hpp"
#include "app/panel.hpp"
#include "app/widgets.hpp"
#include "core/errors.hpp"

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
        session_.camera = session_.view().draggedBy(moved);
    if ((event.kind == key || event.kind == button) && event.action == GLFW_RELEASE) {
        panning_ = panning_ && !(event.kind == button && event.code == GLFW_MOUSE_BUTTON_MIDDLE);
        if (hold_ && hold_->kind == event.kind && hold_->code == event.code) {
            update(0); // up to where it was let go
            hold_.reset();
        }
        return;
    }

    if (event.action == GLFW_PRESS && !(event.kind == key && isModifier(event.code)))
        ++session_.presses;
    if (event.action == GLFW_PRESS && session_.notice && session_.notice->greeting)
        session_.notice.reset();
    if (event.kind == key && !session_.rebinding.empty())
        return rebind(event);
    if (event.kind == key && event.code == GLFW_KEY_ESCAPE)
        session_.escaped = true;
    if (event.kind == key)
        pressKey(event, keysTaken || session_.files.asking());
    else if (event.kind == scroll && !mouseTaken)
        session_.camera = session_.view().zoomedAt(cursor_, std::pow(1.25, event.scroll));
    else if (event.kind == button && !mouseTaken)
        pressButton(event);
    else if (event.kind == drop)
        session_.files.drop(event.path);
}

void Controls::rebind(const Input& event) {
    if (isModifier(event.code) || event.action != GLFW_PRESS)
        return;
    const std::string name = std::exchange(session_.rebinding, "");
    if (event.code == GLFW_KEY_ESCAPE)
        return;
    try {
        const Chord chord = event.code == GLFW_KEY_BACKSPACE ? Chord() : Chord::of(event);
        if (const std::string loser = session_.settings.keys.bind(name, chord); !loser.empty())
            session_.say(fmt::format("{} was the key of '{}', which now has none.", chord.label(), loser));
    } catch (const InputError& error) {
        session_.complain(error.what());
    }
}

void Controls::pressKey(const Input& event, bool typing) {
    const Keymap& keys = session_.settings.keys;
    const bool command = (event.modifiers & GLFW_MOD_CONTROL) != 0;
    for (const Action& each : actions())
        if (keys[each.name] == Chord::of(event)) {
            if ((event.action == GLFW_PRESS || each.repeats) &&
                (!typing ||
                 (command && (each.name == "quit" || (each.menu == "File" && !session_.files.asking())))))
                session_.perform(each);
            return;
        }
    for (const GizmoTool& tool : gizmoTools())
        if (event.code == keys[tool.name()].key && event.action == GLFW_PRESS && !typing)
            return useGizmoKey(tool, event);
}

const AnyGizmo* Controls::pick(std::optional<GizmoTool> tool) const {
    const View view = session_.view();
    const Point point = view.pointAt(cursor_);
    const double farthest = pickRadius * view.uiScale() / view.pixelsPerUnit();
    double reach = farthest;
    const AnyGizmo* nearest = nullptr;
    const TileGrid grid(view.world());
    const Tile pointed = grid.tileOf(point);
    for (const AnyGizmo& gizmo : session_.scene().gizmos) {
        double distance = view.world().distance(point, gizmo->position());
        if (const std::vector<Tile> tiles = gizmo->tilesIn(grid);
            std::count(tiles.begin(), tiles.end(), pointed) > 0)
            distance = std::min(distance, 0.99 * farthest);
        if ((!tool || GizmoTool::of(gizmo) == tool) && (distance < reach || (nearest && distance == reach))) {
            nearest = &gizmo; // of two on one spot, the one drawn on top
            reach = distance;
        }
    }
    return view.shows(cursor_) ? nearest : nullptr;
}

const AnyGizmo* Controls::hovered() const {
    return hold_ || panning_ || std::holds_alternative<Trowel>(session_.tool) || gui::Context::takesMouse()
               ? nullptr
               : pick();
}

void Controls::useGizmoKey(const GizmoTool& tool, const Input& event) {
    if (event.modifiers == 0)
        return place(tool, event);
    if ((event.modifiers & (GLFW_MOD_ALT | GLFW_MOD_CONTROL)) != 0)
        return deleteAll(session_, tool);
    if (event.modifiers != GLFW_MOD_SHIFT)
        return;
    if (const AnyGizmo* gizmo = pick(tool))
        session_.edit(RemoveGizmos{{(*gizmo)->id}}, "delete");
    else
        session_.say(fmt::format("There is no {} at the cursor to delete. Press {} alone to place one.",
                                 tool.label(), session_.settings.keys[tool.name()].label()));
}

void Controls::place(const GizmoTool& tool, const Input& press) {
    if (!session_.view().shows(cursor_))
        return session_.say(fmt::format("Point at the world to place the {}.", tool.label()));
    const std::string name = "place " + tool.label();
    if (!session_.edit(
            AddGizmo{session_.scene().newGizmo(*tool.kind, session_.view().pointAt(cursor_), tool.polarity)},
            name))
        return;
    if (findParameter<Gizmo>(tool.kind->parameters, "angle") && !hold_) {
        hold_ = {press.kind, press.code, Aim{session_.scene().gizmos.back()->id, name}};
        session_.say(fmt::format("To aim a {}, move the mouse before you let go.", tool.label()));
    }
    if (overPanel_)
        session_.say(session_.withKey(
            fmt::format("The {} is behind the panel, which you can hide", tool.label()), "panel"));
}

void Controls::pressButton(const Input& event) {
    if (event.code == GLFW_MOUSE_BUTTON_MIDDLE)
        panning_ = true;
    if (event.code > GLFW_MOUSE_BUTTON_RIGHT || !session_.view().shows(cursor_) || hold_)
        return;
    const bool left = event.code == GLFW_MOUSE_BUTTON_LEFT;
    const auto hold = [&](auto doing) { hold_ = {event.kind, event.code, std::move(doing)}; };
    if (std::holds_alternative<Trowel>(session_.tool)) {
        hold(Masonry{left && (event.modifiers & GLFW_MOD_SHIFT) == 0, cursor_});
    } else if ((event.modifiers & GLFW_MOD_SHIFT) != 0 ||
               (left && std::holds_alternative<Eraser>(session_.tool))) {
        hold(Stroke(session_, std::nullopt, cursor_));
    } else if (const AnyGizmo* gizmo = left ? pick() : nullptr) {
        session_.select((*gizmo)->id);
        hold(Drag{(*gizmo)->id, cursor_,
                  session_.scene().world.offset(session_.view().pointAt(cursor_), (*gizmo)->position())});
    } else if (const auto* tool = std::get_if<GizmoTool>(&session_.tool); tool && left) {
        place(*tool, event);
    } else {
        hold(Stroke(session_, left ? Polarity::positive : Polarity::negative, cursor_));
    }
}

void Controls::drag(Drag& held) {
    const View view = session_.view();
    held.moving = held.moving || glm::distance(cursor_, held.pressedAt) > gui::dragThreshold * view.uiScale();
    const AnyGizmo* gizmo = session_.scene().find(held.id);
    const Point to = view.world().wrap(view.pointAt(cursor_) + held.grip);
    if (held.moving && gizmo && (*gizmo)->position() != to)
        session_.edit(MoveGizmo{held.id, to}, "move");
}

void Controls::aim(const Aim& held) {
    const AnyGizmo* gizmo = session_.scene().find(held.id);
    if (!gizmo)
        return;
    const Point toCursor = cursor_ - session_.view().pixelOf((*gizmo)->position());
    const double angle = std::round(glm::degrees(std::atan2(toCursor.y, toCursor.x)));
    if (glm::length(toCursor) > pickRadius * session_.view().uiScale() && angle != gizmo->get("angle"))
        session_.edit(SetGizmo{held.id, "angle", angle}, held.gestureName);
}

void Controls::lay(Masonry& held) {
    const View view = session_.view();
    const TileGrid grid(view.world());
    const Point from = std::exchange(held.last, cursor_);
    const double tilePixels = std::min(grid.size().x, grid.size().y) * view.pixelsPerUnit();
    const int samples = 1 + static_cast<int>(std::min(2 * glm::distance(from, cursor_) / tilePixels, 1e5));
    SetWalls edit{{}, held.building};
    for (int i = 0; i <= samples; ++i)
        if (const Point pixel = glm::mix(from, cursor_, 1.0 * i / samples); view.shows(pixel))
            if (const Tile tile = grid.tileOf(view.pointAt(pixel));
                session_.scene().walls.blocks(grid, tile) != held.building)
                edit.tiles.push_back(tile);
    if (!edit.tiles.empty() && !session_.edit(edit, held.building ? "paint walls" : "erase walls"))
        hold_.reset();
}

void Controls::update(double seconds) {
    if (const View view = session_.view();
        std::holds_alternative<Trowel>(session_.tool) && !gui::Context::takesMouse() && view.shows(cursor_)) {
        const TileGrid grid(view.world());
        gui::boxOverWorld(view.pixelOf(grid.centreOf(grid.tileOf(view.pointAt(cursor_)))),
                          grid.size() * view.pixelsPerUnit(), palette::text);
    }
    if (!hold_) {
        if (std::holds_alternative<Eraser>(session_.tool) && !gui::Context::takesMouse())
            gui::circleOverWorld(cursor_, session_.settings.brushSize * session_.view().uiScale(),
                                 palette::mutedText);
    } else if (session_.holdingInput()) {
        return;
    } else if (auto* stroke = std::get_if<Stroke>(&hold_->doing)) {
        stroke->flow(session_, cursor_, seconds);
    } else if (auto* held = std::get_if<Drag>(&hold_->doing)) {
        drag(*held);
    } else if (auto* masonry = std::get_if<Masonry>(&hold_->doing)) {
        lay(*masonry);
    } else {
        aim(std::get<Aim>(hold_->doing));
    }
}

} // namespace manafield::app
