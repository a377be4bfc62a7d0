#include "view/gizmo_layer.hpp"

#include <glm/vector_relational.hpp>

namespace manafield {

namespace {

/// The attributes of draw/mark.vert.
struct Quad {
    glm::vec4 ends;
    glm::vec4 sizes;
    glm::vec4 fill;
    glm::vec4 outline;
};

/// Adds the mark at each of its wrapped positions that can be seen.
void addCopies(std::vector<Quad>& quads, const Mark& mark, Point anchor, float opacity, const View& view) {
    const double scale = mark.inWorld ? view.pixelsPerUnit() : view.uiScale();
    const Point world = view.world().size() * view.pixelsPerUnit();
    const double radius =
        scale * std::min<double>(mark.radius, mark.inWorld ? 2 * view.world().diameter() : 1e9);
    const glm::vec4 fade(1, 1, 1, opacity);
    for (const int row : {0, -1, 1})
        for (const int column : {0, -1, 1}) {
            const Point from = anchor + Point(column, row) * world + Point(mark.from) * scale;
            const Point to = from + Point(mark.to - mark.from) * scale;
            const Point gap =
                glm::abs(from + to) / 2.0 - glm::abs(to - from) / 2.0 - Point(view.viewport()) / 2.0;
            if (glm::all(glm::lessThan(gap, Point(radius + 2))))
                quads.push_back(
                    {glm::vec4(from, to),
                     glm::vec4(radius, mark.outlineWidth * view.uiScale(), mark.gapDirection, mark.gap),
                     mark.fill * fade, mark.outline * fade});
        }
}

} // namespace

void GizmoLayer::draw(const State& state, const View& view) {
    std::vector<Quad> reaches;
    std::vector<Quad> icons;
    for (const AnyGizmo& gizmo : state.scene.gizmos) {
        Sketch sketch;
        gizmo->draw(sketch);
        const float opacity = gizmo->activeAt(state.time, state.scene.rules.timestep) ? 1 : 0.35f;
        const Point anchor = view.offsetOf(gizmo->position());
        for (const Mark& mark : sketch.marks())
            addCopies(mark.inWorld ? reaches : icons, mark, anchor, opacity, view);
    }
    reaches.insert(reaches.end(), icons.begin(), icons.end());
    if (reaches.empty())
        return;
    quads_.assign(reaches);
    program_.use();
    program_.set(0, glm::vec4(view.viewport(), 0, 0));
    vertices_.bind(quads_);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(reaches.size()));
}

} // namespace manafield
