#pragma once

#include "app/runner.hpp"
#include "view/view.hpp"

namespace manafield::app {

/// A gizmo as a key or a palette button places it.
struct GizmoTool {
    const GizmoKind* kind;
    Polarity polarity;

    bool matches(const AnyGizmo& gizmo) const { return &gizmo.kind() == kind && gizmo->polarity == polarity; }
    /// Such as "positive emitter".
    std::string name() const;
    /// A GLFW key.
    int key() const { return kind->keys[static_cast<std::size_t>(polarity)]; }
    bool operator==(const GizmoTool&) const = default;
};

std::vector<GizmoTool> gizmoTools();

/// A line that shows for a while at the foot of the window.
struct Notice {
    std::string text;
    bool error = false;
    Stopwatch age{};
};

/// What the controls and the panel both work on.
struct Session {
    Window& window;
    Runner& runner;
    /// The engine's settings, for when it is switched.
    EngineChoice engine;
    std::string sceneName;
    std::shared_ptr<const Frame> frame = runner.frame();
    /// What the reset buttons go back to.
    Rules openedRules = frame->state.scene.rules;
    Camera camera{};
    /// What a click places. Particles when empty.
    std::optional<GizmoTool> tool{};
    std::optional<Notice> notice{};
    bool panelShown = true;
    bool helpShown = false;
    /// Esc was pressed in this frame.
    bool escaped = false;
    bool screenshotWanted = false;

    View view() const { return {frame->state.scene.world, camera, window.framebuffer(), window.uiScale()}; }
    void say(std::string text) { notice = {std::move(text)}; }
    void complain(std::string text) { notice = {std::move(text), true}; }
    void setRule(std::string_view key, double value) {
        runner.setRule(*findParameter(ruleParameters(), key), value);
    }
};

} // namespace manafield::app
