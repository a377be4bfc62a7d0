// The parts of the interface. Each is drawn anew every frame from the session.
#pragma once

#include "app/session.hpp"

namespace manafield::app {

/// In pixels of an ordinary display.
inline constexpr float panelWidth = 350;

struct Rates {
    double framesPerSecond = 0;
    /// Simulated seconds per real second; empty while that is not steady.
    std::optional<double> pace;
};

/// Or, while it is hidden, the button that brings it back.
void drawPanel(Session& session, const Rates& rates);
void drawMenus(Session& session);
void drawTransport(Session& session);
void drawPalette(Session& session);
void deleteAll(Session& session, const GizmoTool& tool);

void drawRulesTab(Session& session);
void drawPushCurve(const Rules& rules);
void drawGizmosTab(Session& session);
void drawWorldTab(Session& session);
void drawViewTab(Session& session);
void drawManaTab(Session& session);
void drawEngineTab(Session& session);

/// The legend and the plots.
void drawCharts(const Session& session);
/// Names and captions, the ring around the selection, and what the cursor points at.
void drawGizmoLabels(const Session& session, const AnyGizmo* hovered);
/// A line for each value that it reports.
void drawLiveValues(const AnyGizmo& gizmo, const State& state);
/// While there is a snake for the player to steer.
void drawScoreboard(Session& session);
void drawHelp(Session& session);
void drawNotice(Session& session);

} // namespace manafield::app
