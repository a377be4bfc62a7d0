// The parts of the interface. Each is drawn anew every frame from the session.
#pragma once

#include "app/session.hpp"

namespace manafield::app {

/// In pixels of an ordinary display.
inline constexpr float panelWidth = 350;

struct Rates {
    double framesPerSecond = 0;
    /// Simulated seconds per real second.
    double pace = 1;
};

void drawPanel(Session& session, const Rates& rates);
void drawRules(Session& session);
void drawPushCurve(const Rules& rules);
void drawPalette(Session& session);
void drawHelp(Session& session);
void drawNotice(Session& session);

} // namespace manafield::app
