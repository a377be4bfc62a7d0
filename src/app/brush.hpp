#pragma once

#include "app/session.hpp"

namespace manafield::app {

/// Particles a second.
double brushRate(const Session& session);

/// One press of a mouse button that paints or erases.
class Stroke {
public:
    /// With no polarity it erases. Otherwise it places one particle at once, and flows when it is held or
    /// dragged.
    Stroke(Session& session, std::optional<Polarity> polarity, Point cursor);

    /// Also shows the brush.
    void flow(Session& session, Point cursor, double seconds);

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
