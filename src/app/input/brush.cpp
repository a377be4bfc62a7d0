#include "app/input/brush.hpp"

#include <glm/geometric.hpp>

namespace manafield::app {

namespace {

double radiusInWorld(Editor& editor) {
    return editor.settings.brushSize * editor.view().uiScale() / editor.view().pixelsPerUnit();
}

/// Particles a second.
double brushRate(Editor& editor) {
    // The flow follows the field's density, so that a stroke shows among a million as among a thousand.
    const double density =
        static_cast<double>(editor.document.state().census.total()) / editor.document.scene().world.area();
    return editor.settings.brushFlow *
           std::clamp(30 * density * std::pow(radiusInWorld(editor), 2), 200.0, 2e5);
}

} // namespace

Stroke::Stroke(Editor& editor, std::optional<Hand> hand, Point cursor)
    : hand_(hand), gesture_(editor.document.gesture(hand ? "paint" : "erase")), last_(cursor), flowing_(!hand) {
    if (hand)
        editor.document.edit(AddParticles{Fill::ofPoints({editor.view().pointAt(cursor)},
                                                         editor.polarities()[editor.polarityOf(*hand)].name)},
                             gesture_);
}

void Stroke::flow(Editor& editor, Point cursor, double seconds) {
    constexpr double holdSeconds = 0.35;
    const View view = editor.view();
    flowing_ = flowing_ || age_.seconds() > holdSeconds ||
               glm::distance(cursor, last_) > dragThreshold * view.uiScale();
    if (!flowing_ || !view.shows(cursor))
        return;
    const double pixels = editor.settings.brushSize * view.uiScale();

    // A quick stroke is a line of dabs, not one dab per frame.
    const Point from = std::exchange(last_, cursor);
    const int dabs = 1 + static_cast<int>(glm::distance(from, cursor) / pixels);
    const double radius = radiusInWorld(editor);
    for (int dab = 1; dab <= dabs; ++dab) {
        const Point at = view.pointAt(glm::mix(from, cursor, 1.0 * dab / dabs));
        if (!hand_) {
            editor.document.edit(EraseParticles{{at, radius}}, gesture_);
            continue;
        }
        const std::size_t count =
            accrue(credit_, brushRate(editor), std::clamp(seconds / dabs, dabs > 1 ? 0.01 : 0, 0.1));
        credit_ -= static_cast<double>(count);
        if (count > 0)
            editor.document.edit(AddParticles{{.shape = Shape::disc,
                                               .count = count,
                                               .polarity = editor.polarities()[editor.polarityOf(*hand_)].name,
                                               .x = at.x,
                                               .y = at.y,
                                               .radius = radius},
                                              true},
                                 gesture_);
    }
}

} // namespace manafield::app
