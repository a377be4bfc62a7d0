#pragma once

#include "app/input/editor.hpp"

namespace manafield::app {

/// How far a pressed mouse moves before it drags, in pixels of an ordinary display.
inline constexpr double dragThreshold = 4;

/// One press of a mouse button that paints or erases.
class Stroke {
public:
    /// With no polarity it erases. Otherwise it places one particle at once, and flows when it is held or
    /// dragged.
    Stroke(Editor& editor, std::optional<Polarity> polarity, Point cursor);

    void flow(Editor& editor, Point cursor, double seconds);
    bool flowing() const { return flowing_; }
    std::optional<Polarity> polarity() const { return polarity_; }

private:
    std::optional<Polarity> polarity_;
    Gesture gesture_;
    /// Where it last flowed, or was pressed.
    Point last_;
    Stopwatch age_;
    bool flowing_;
    double credit_ = 0;
};

} // namespace manafield::app
