#pragma once

#include "app/input/editor.hpp"

namespace manafield::app {

/// How far a pressed mouse moves before it drags, in pixels of an ordinary display.
inline constexpr double dragThreshold = 4;

/// One press of a mouse button that paints or erases.
class Stroke {
public:
    /// With no hand it erases. Otherwise it places one particle at once, and flows when it is held or
    /// dragged.
    Stroke(Editor& editor, std::optional<Hand> hand, Point cursor);

    void flow(Editor& editor, Point cursor, double seconds);
    bool flowing() const { return flowing_; }
    std::optional<Hand> hand() const { return hand_; }

private:
    std::optional<Hand> hand_;
    Gesture gesture_;
    /// Where it last flowed, or was pressed.
    Point last_;
    Stopwatch age_;
    bool flowing_;
    double credit_ = 0;
};

} // namespace manafield::app
