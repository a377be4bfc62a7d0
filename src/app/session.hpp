#pragma once

#include "app/actions.hpp"
#include "app/effects.hpp"
#include "app/files.hpp"
#include "app/gizmo_tool.hpp"
#include "app/runner.hpp"
#include "app/settings.hpp"
#include "app/workbench.hpp"

namespace manafield::app {

/// A line that shows for a while at the foot of the window.
struct Notice {
    std::string text;
    bool error = false;
    Stopwatch age{};
    /// The next key or click dismisses it.
    bool greeting = false;
};

struct Brush {};
struct Eraser {};
struct Trowel {};
/// What the left button does in the world.
using Tool = std::variant<Brush, Eraser, Trowel, GizmoTool>;

enum class Tab : std::uint8_t { rules, gizmos, world, view, mana, engine };

/// A speed is a power of two. The one past 8x is as fast as possible.
inline constexpr int slowestSpeed = -3;
inline constexpr int fastestSpeed = 4;
std::string speedLabel(int speed);

/// What the controls and the panel both work on.
class Session {
public:
    Session(Window& shown, Runner& running, EngineChoice choice, Settings preferred, Effects loaded);

    /// Takes up what the simulation's thread has done. References into the state last until the next call.
    void refresh();
    bool holdingInput() const { return holdingInput_; }
    const Frame& frame() const { return *frame_; }
    /// The frame's, with the edits that are still on their way.
    const State& state() const { return foreseen_.empty() ? frame_->sight.state : foreseen_.back(); }
    const Scene& scene() const { return state().scene; }
    View view() const { return {scene().world, camera, window.framebuffer(), window.uiScale()}; }

    /// Commands of one name that come from one press of a key or button are undone together.
    Gesture gesture(std::string name) const { return {std::move(name), presses}; }
    /// False, with a complaint, for an edit that is seen at once to be wrong.
    bool edit(const Command& command, std::string gestureName);
    void setRule(std::string_view key, double value);
    /// Does it if it can be done now.
    void perform(const Action& wanted);

    /// Null if nothing is selected.
    const AnyGizmo* selection() const { return selected_ ? scene().find(*selected_) : nullptr; }
    void select(std::optional<std::uint64_t> id);

    /// The first gizmo that a player steers, or null.
    const AnyGizmo* player() const;

    int speed() const { return speed_; }
    void setSpeed(int speed) { speed_ = std::clamp(speed, slowestSpeed, fastestSpeed); }
    /// Simulated seconds per real second.
    double pace() const { return speed_ == fastestSpeed ? largestValue : std::exp2(speed_); }

    void say(std::string text) { notice = {std::move(text)}; }
    /// Also on standard error, where it outlasts the window.
    void complain(std::string text);
    /// Such as "Undo (Ctrl+Z)".
    std::string withKey(std::string_view words, std::string_view actionName) const;

    Window& window;
    Runner& runner;
    /// The engine's settings, for when it is switched.
    EngineChoice engine;
    Settings settings;
    Effects effects;
    Display display;
    Camera camera;
    Tool tool;
    Tab tab = Tab::rules;
    /// The fill that the World tab would add.
    Fill draftFill{.shape = Shape::disc, .count = 1000};
    std::optional<Notice> notice;
    /// What "compare with reference" last found.
    std::string comparison;
    Workbench workbench;
    /// The action or tool that the next key will be bound to.
    std::string rebinding;
    std::uint64_t presses = 1;
    bool panelShown = true;
    bool helpShown = false;
    /// Esc was pressed in this frame.
    bool escaped = false;
    bool screenshotWanted = false;

private:
    std::shared_ptr<const Frame> frame_;
    std::deque<State> foreseen_;
    std::optional<std::uint64_t> selected_;
    int speed_ = 0;
    bool holdingInput_ = false;

public:
    /// Last, because it looks at the rest as it is made.
    Files files{*this};
};

} // namespace manafield::app
