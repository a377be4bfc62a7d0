// The parts of the interface. Each is drawn anew in every frame, and keeps no state of its own.
#pragma once

#include "app/input/actions.hpp"
#include "app/input/controls.hpp"

namespace manafield::app {

/// In pixels of an ordinary display.
inline constexpr float panelWidth = 350;

struct Rates {
    double framesPerSecond = 0;
    /// Simulated seconds per real second; empty while that is not steady.
    std::optional<double> pace;
};

/// Or, while it is hidden, the button that brings it back.
void drawPanel(Editor& editor, const Rates& rates);
void drawMenus(Editor& editor);
void drawTransport(Editor& editor);
void drawToolbar(Editor& editor);
/// A row for one of the settings, kept to multiples of `step` if that is given. Returns whether it changed.
bool drawSetting(Editor& editor, std::string_view key, std::string_view name = "", double step = 0);

void drawRulesTab(Editor& editor);
/// The row of one rule.
void drawRule(Document& document, std::string_view key);
/// Of the selected pair of polarities.
void drawForceCurve(Editor& editor);
void drawTableTab(Editor& editor);
/// The pushes, and the meetings beside them.
void drawMatrices(Editor& editor);
/// A button for each polarity, which gives it to the brush.
void drawBrushPolarities(Editor& editor);
void drawGizmosTab(Editor& editor);
void drawWorldTab(Editor& editor);
/// A button for each terrain, and the values of the one that is being painted.
void drawTerrains(Editor& editor);
void drawViewTab(Editor& editor);
void drawManaTab(Measurement& measurement, const Scene& scene, StatusLine& status);
void drawEngineTab(Editor& editor);

/// The legend and the plots.
void drawCharts(const Frame& frame);
/// Names and captions, the ring around the selection, and what the cursor points at.
void drawGizmoLabels(const Document& document, const View& view, const Controls& controls);
/// A line for each value that it reports.
void drawLiveValues(const AnyGizmo& gizmo, const State& state);
/// While there is a snake for the player to steer.
void drawScoreboard(Editor& editor);
void drawHelp(Editor& editor);
void drawFileDialog(Files& files);
void drawNotice(Editor& editor);

} // namespace manafield::app
