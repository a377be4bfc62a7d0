#include "app/brush.hpp"

#include "app/widgets.hpp"

#include <glm/geometric.hpp>

namespace manafield::app {

namespace {

double radiusInWorld(const Session& session) {
    return session.settings.brushSize * session.view().uiScale() / session.view().pixelsPerUnit();
}

} // namespace

double brushRate(const Session& session) {
    // The flow follows the field's density, so that a stroke shows among a million as among a thousand.
    const double density = static_cast<double>(session.state().census.total()) / session.scene().world.area();
    return session.settings.brushFlow *
           std::clamp(30 * density * std::pow(radiusInWorld(session), 2), 200.0, 2e5);
}

Stroke::Stroke(Session& session, std::optional<Polarity> polarity, Point cursor)
    : polarity_(polarity), gesture_(session.gesture(polarity ? "paint" : "erase")), last_(cursor),
      flowing_(!polarity) {
    if (polarity)
        session.runner.post(
            AddParticles{Fill::ofPoints({session.view().pointAt(cursor)}, static_cast<Blend>(*polarity))},
            gesture_);
}

void Stroke::flow(Session& session, Point cursor, double seconds) {
    constexpr double holdSeconds = 0.35;
    const View view = session.view();
    flowing_ = flowing_ || age_.seconds() > holdSeconds ||
               glm::distance(cursor, last_) > gui::dragThreshold * view.uiScale();
    if (!flowing_ || !view.shows(cursor))
        return;
    const double pixels = session.settings.brushSize * view.uiScale();
    gui::circleOverWorld(cursor, pixels, polarity_ ? palette::of(*polarity_) : palette::text);

    // A quick stroke is a line of dabs, not one dab per frame.
    const Point from = std::exchange(last_, cursor);
    const int dabs = 1 + static_cast<int>(glm::distance(from, cursor) / pixels);
    const double radius = radiusInWorld(session);
    for (int dab = 1; dab <= dabs; ++dab) {
        const Point at = view.pointAt(glm::mix(from, cursor, 1.0 * dab / dabs));
        if (!polarity_) {
            session.runner.post(EraseParticles{{at, radius}}, gesture_);
            continue;
        }
        const std::size_t count =
            accrue(credit_, brushRate(session), std::clamp(seconds / dabs, dabs > 1 ? 0.01 : 0, 0.1));
        credit_ -= static_cast<double>(count);
        if (count > 0)
            session.runner.post(AddParticles{{.shape = Shape::disc,
                                              .count = count,
                                              .polarity = static_cast<Blend>(*polarity_),
                                              .x = at.x,
                                              .y = at.y,
                                              .radius = radius}},
                                gesture_);
    }
}

} // namespace manafield::app
