#pragma once

#include "app/session.hpp"

namespace manafield::app {

/// Turns the keys and clicks that the panel did not take into commands and camera moves.
class Controls {
public:
    explicit Controls(Session& session) : session_(session) {}

    void handle(const Event& event, bool mouseTaken, bool keysTaken);
    /// Keeps a held brush flowing, and shows it.
    void update(double seconds);

private:
    struct Stroke {
        int button;
        bool erasing;
        /// Where the brush last flowed, or was pressed.
        Point last;
        Stopwatch age{};
        bool flowing = false;
        double credit = 0;
    };

    void pressKey(const Event& event);
    void useGizmoKey(const GizmoTool& tool, int modifiers);
    void place(const GizmoTool& tool);
    void pressButton(const Event& event);

    Session& session_;
    Point cursor_{0};
    std::optional<Stroke> stroke_;
    bool overPanel_ = false;
    bool panning_ = false;
};

} // namespace manafield::app
