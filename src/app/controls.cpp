#include "app/controls.hpp"

#include "app/glfw.hpp"
#include "app/gui.hpp"
#include "app/shortcuts.hpp"
#include "core/errors.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace manafield::app {

namespace {

// In pixels of an ordinary display.
constexpr double pickRadius = 15;
constexpr double brushRadius = 30;
constexpr double dragThreshold = 4;

constexpr double holdSeconds = 0.35;

Blend blendOf(int button) {
    return button == GLFW_MOUSE_BUTTON_LEFT ? Blend::positive : Blend::negative;
}

/// Those of the tool's kind within reach, the nearest first.
std::vector<std::uint64_t> gizmosNear(const Scene& scene, const GizmoTool& tool, Point point, double reach) {
    std::vector<std::pair<double, std::uint64_t>> found;
    for (const AnyGizmo& gizmo : scene.gizmos)
        if (const double distance = scene.world.distance(point, gizmo->position());
            tool.matches(gizmo) && distance < reach)
            found.emplace_back(distance, gizmo->id);
    std::sort(found.begin(), found.end());
    std::vector<std::uint64_t> ids;
    ids.reserve(found.size());
    for (const auto& [distance, id] : found)
        ids.push_back(id);
    return ids;
}

} // namespace

void Controls::handle(const Event& event, bool mouseTaken, bool keysTaken) {
    const Point moved = event.cursor - std::exchange(cursor_, event.cursor);
    overPanel_ = mouseTaken;
    if (event.kind == Event::Kind::key && event.code == GLFW_KEY_ESCAPE && event.action == GLFW_PRESS)
        session_.escaped = true;
    if (panning_)
        session_.camera = session_.view().draggedBy(moved);

    if (event.kind == Event::Kind::key && event.action != GLFW_RELEASE && !keysTaken) {
        pressKey(event);
    } else if (event.kind == Event::Kind::scroll && !mouseTaken) {
        session_.camera = session_.view().zoomedAt(cursor_, std::pow(1.25, event.scroll));
    } else if (event.kind == Event::Kind::button && event.action == GLFW_PRESS && !mouseTaken) {
        pressButton(event);
    } else if (event.kind == Event::Kind::button && event.action == GLFW_RELEASE) {
        panning_ = panning_ && event.code != GLFW_MOUSE_BUTTON_MIDDLE;
        if (stroke_ && stroke_->button == event.code) {
            update(0); // up to where it was let go
            stroke_.reset();
        }
    }
}

void Controls::pressKey(const Event& event) {
    for (const Shortcut& shortcut : shortcuts())
        if (shortcut.matches(event))
            return shortcut.act(session_);
    for (const GizmoTool& tool : gizmoTools())
        if (event.code == tool.key() && event.action == GLFW_PRESS)
            return useGizmoKey(tool, event.modifiers);
}

void Controls::useGizmoKey(const GizmoTool& tool, int modifiers) {
    if (modifiers == 0)
        return place(tool);
    const bool all = (modifiers & (GLFW_MOD_ALT | GLFW_MOD_CONTROL)) != 0;
    if (!all && modifiers != GLFW_MOD_SHIFT)
        return;
    const View view = session_.view();
    const double reach = all ? largestValue : pickRadius * view.uiScale() / view.pixelsPerUnit();
    const std::string advice = fmt::format("There is no {} {}. Press {} alone to place one.", tool.name(),
                                           all ? "to delete" : "at the cursor to delete", keyLabel(tool.key()));
    session_.runner.post(Runner::Job([=, point = view.pointAt(cursor_)](Simulation& simulation) {
        std::vector<std::uint64_t> ids = gizmosNear(simulation.state().scene, tool, point, reach);
        if (ids.empty())
            throw InputError(advice);
        ids.resize(all ? ids.size() : 1);
        simulation.apply(RemoveGizmos{ids});
    }));
}

void Controls::place(const GizmoTool& tool) {
    if (!session_.view().shows(cursor_))
        return session_.say(fmt::format("Point at the world to place the {}.", tool.name()));
    if (overPanel_)
        session_.say(fmt::format("The {} is behind the panel. Tab hides the panel.", tool.name()));
    session_.runner.post(Runner::Job([tool, point = session_.view().pointAt(cursor_)](Simulation& simulation) {
        simulation.apply(AddGizmo{simulation.state().scene.newGizmo(*tool.kind, point, tool.polarity)});
    }));
}

void Controls::pressButton(const Event& event) {
    if (event.code == GLFW_MOUSE_BUTTON_MIDDLE)
        panning_ = true;
    if (event.code > GLFW_MOUSE_BUTTON_RIGHT || !session_.view().shows(cursor_))
        return;
    if ((event.modifiers & GLFW_MOD_SHIFT) != 0) {
        stroke_ = {.button = event.code, .erasing = true, .last = cursor_, .flowing = true};
    } else if (session_.tool && event.code == GLFW_MOUSE_BUTTON_LEFT) {
        place(*session_.tool);
    } else {
        session_.runner.post(
            AddParticles{Fill::ofPoints({session_.view().pointAt(cursor_)}, blendOf(event.code))});
        stroke_ = {.button = event.code, .erasing = false, .last = cursor_};
    }
}

void Controls::update(double seconds) {
    const View view = session_.view();
    if (!stroke_ || !view.shows(cursor_))
        return;
    stroke_->flowing = stroke_->flowing || stroke_->age.seconds() > holdSeconds ||
                       glm::distance(cursor_, stroke_->last) > dragThreshold * view.uiScale();
    if (!stroke_->flowing)
        return;
    const double radius = brushRadius * view.uiScale() / view.pixelsPerUnit();
    const glm::vec3 colour =
        stroke_->erasing ? palette::text : palette::of(static_cast<Polarity>(blendOf(stroke_->button)));
    gui::circleOverWorld(cursor_, brushRadius * view.uiScale(), colour);

    // The flow follows the field's density, so that a stroke shows among a million as among a thousand.
    const double density = static_cast<double>(session_.frame->state.census.total()) / view.world().area();
    const double perSecond = std::max(200.0, 30 * density * radius * radius);
    // A quick stroke is a line of dabs, not one dab per frame.
    const Point from = std::exchange(stroke_->last, cursor_);
    const int dabs = 1 + static_cast<int>(glm::distance(from, cursor_) / (brushRadius * view.uiScale()));
    for (int dab = 1; dab <= dabs; ++dab) {
        const Point at = view.pointAt(glm::mix(from, cursor_, 1.0 * dab / dabs));
        if (stroke_->erasing) {
            session_.runner.post(EraseParticles{{at, radius}});
            continue;
        }
        const std::size_t count =
            accrue(stroke_->credit, perSecond, std::clamp(seconds / dabs, dabs > 1 ? 0.01 : 0, 0.1));
        stroke_->credit -= static_cast<double>(count);
        session_.runner.post(AddParticles{{.shape = Shape::disc,
                                           .count = count,
                                           .polarity = blendOf(stroke_->button),
                                           .x = at.x,
                                           .y = at.y,
                                           .radius = radius}});
    }
}

} // namespace manafield::app
