#pragma once

#include "app/brush.hpp"

namespace manafield::app {

/// Turns the keys and clicks that the panel did not take into commands and camera moves.
class Controls {
public:
    explicit Controls(Session& session) : session_(session) {}

    void handle(const Input& event, bool mouseTaken, bool keysTaken);
    /// Keeps a held brush flowing, and shows it.
    void update(double seconds);
    /// For keys and buttons whose release will never arrive.
    void letGo() {
        hold_.reset();
        panning_ = false;
    }
    /// The gizmo under an idle cursor, or null.
    const AnyGizmo* hovered() const;

private:
    struct Drag {
        std::uint64_t id;
        Point pressedAt;
        /// From the cursor to the gizmo, in the world.
        Point grip;
        bool moving = false;
    };

    struct Aim {
        std::uint64_t id;
        std::string gestureName;
    };

    struct Masonry {
        bool building;
        /// In pixels.
        Point last;
    };

    /// What a key or button that is still down is doing.
    struct Hold {
        Input::Kind kind;
        int code;
        std::variant<Stroke, Drag, Aim, Masonry> doing;
    };

    void pressKey(const Input& event, bool typing);
    void rebind(const Input& event);
    void useGizmoKey(const GizmoTool& tool, const Input& event);
    void place(const GizmoTool& tool, const Input& press);
    void pressButton(const Input& event);
    void drag(Drag& held);
    void aim(const Aim& held);
    void lay(Masonry& held);
    /// The nearest within the reach of a click, of one tool's kind or of any.
    const AnyGizmo* pick(std::optional<GizmoTool> tool = {}) const;

    Session& session_;
    Point cursor_{0};
    std::optional<Hold> hold_;
    bool overPanel_ = false;
    bool panning_ = false;
};

} // namespace manafield::app
