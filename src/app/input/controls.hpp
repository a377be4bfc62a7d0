#pragma once

#include "app/input/brush.hpp"

namespace manafield::app {

/// What a tool shows at the cursor, in framebuffer pixels.
struct CursorMark {
    Point centre;
    Point size;
    glm::vec3 colour;
    bool round;
};

/// Turns the keys and clicks that the panel did not take into commands and camera moves.
class Controls {
public:
    explicit Controls(Editor& editor) : editor_(editor) {}

    void handle(const Input& event, bool mouseTaken, bool keysTaken);
    /// Keeps a held brush flowing, and a held gizmo under the cursor.
    void update(double seconds, bool mouseTaken);
    std::optional<CursorMark> cursorMark() const;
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
        std::string_view key;
        std::string gestureName;
    };

    struct WallStroke {
        bool building;
        /// Empty for walls.
        std::string terrain;
        /// In pixels.
        Point last;
    };

    /// What a key or button that is still down is doing.
    struct Hold {
        Input::Kind kind;
        int code;
        std::variant<Stroke, Drag, Aim, WallStroke> doing;
    };

    void pressKey(const Input& event, bool typing);
    void rebind(const Input& event);
    void useGizmoKey(const GizmoTool& tool, const Input& event);
    void place(const GizmoTool& tool, const Input& press);
    void pressButton(const Input& event);
    void follow(double seconds);
    void drag(Drag& held);
    void aim(const Aim& held);
    void lay(WallStroke& held);
    /// The tiles that a stroke along this line of pixels covers. Some may come twice.
    std::vector<Tile> tilesAlong(Point from, Point to, double radius) const;
    /// The nearest within the reach of a click, of one sort or of any.
    const AnyGizmo* pick(const std::optional<GizmoSort>& sort = {}) const;

    Editor& editor_;
    Point cursor_{0};
    std::optional<Hold> hold_;
    bool overPanel_ = false;
    bool panning_ = false;
};

} // namespace manafield::app
