#include "view/mark_layer.hpp"

#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

namespace manafield {

namespace {

/// The attributes of draw/mark.vert, in pixels from the centre of the viewport.
struct Quad {
    glm::vec4 ends;
    glm::vec4 sizes;
    glm::vec4 fill;
    glm::vec4 outline;
    glm::vec4 kind;
};

/// Adds the mark at each of its wrapped positions that can be seen.
void addCopies(std::vector<Quad>& quads, const Mark& mark, Point anchor, float opacity, const View& view) {
    const double scale = mark.inWorld ? view.pixelsPerUnit() : view.uiScale();
    const Point world = view.world().size() * view.pixelsPerUnit();
    // Any longer, and single precision would blur its edges.
    const double longest = mark.inWorld ? 2 * view.world().diameter() : 1e9;
    const auto inPixels = [&](Point offset) {
        return offset * scale * std::min(longest / glm::length(offset), 1.0);
    };
    const double radius = scale * std::min<double>(mark.radius, longest);
    const glm::vec4 fade(1, 1, 1, opacity);
    for (const int row : {0, -1, 1})
        for (const int column : {0, -1, 1}) {
            const Point from = anchor + Point(column, row) * world + inPixels(mark.from);
            const Point to = anchor + Point(column, row) * world + inPixels(mark.to);
            const Point gap =
                glm::abs(from + to) / 2.0 - glm::abs(to - from) / 2.0 - Point(view.viewport()) / 2.0;
            if (glm::all(glm::lessThan(gap, Point(radius + 2))))
                quads.push_back(
                    {glm::vec4(from, to),
                     glm::vec4(radius, mark.outlineWidth * view.uiScale(), mark.gapDirection, mark.gap),
                     mark.fill * fade, mark.outline * fade, glm::vec4(mark.ends, 0, 0, 0)});
        }
}

void addArrows(std::vector<Quad>& quads, const FieldMap& map, const View& view) {
    const Point viewport(view.viewport());
    const glm::ivec2 count = glm::max(glm::round(viewport / (50.0 * view.uiScale())), 1.0);
    const Point gap = viewport / Point(count);
    for (int row = 0; row < count.y; ++row)
        for (int column = 0; column < count.x; ++column) {
            const Point at = (Point(column, row) + 0.5) * gap;
            const Point flow = map.flowAt(view.pointAt(Point(view.corner()) + at) / view.world().size());
            const double share = std::min(glm::length(flow) / map.topSpeed(), 1.0);
            if (share < 0.1)
                continue;
            const Point half = glm::normalize(flow) * share * 20.0 * double{view.uiScale()};
            quads.push_back({glm::vec4(at - viewport / 2.0 - half, at - viewport / 2.0 + half),
                             glm::vec4((2.5 + 2 * share) * view.uiScale(), 1.5 * view.uiScale(), 0, 0),
                             glm::vec4(0), glm::vec4(palette::text, 0.5 + 0.4 * share),
                             glm::vec4(Ends::arrow, 0, 0, 0)});
        }
}

} // namespace

void MarkLayer::draw(const State& state, const FieldMap& map, const View& view) {
    std::vector<Quad> quads;
    if (map.topSpeed() > 0)
        addArrows(quads, map, view);
    std::vector<Quad> icons;
    for (const AnyGizmo& gizmo : state.scene.gizmos) {
        Sketch sketch;
        gizmo->draw(sketch);
        const float opacity = gizmo->activeAt(state.time, state.scene.rules.timestep) ? 1 : 0.35f;
        const Point anchor = view.offsetOf(gizmo->position());
        for (const Mark& mark : sketch.marks())
            addCopies(mark.inWorld ? quads : icons, mark, anchor, opacity, view);
    }
    quads.insert(quads.end(), icons.begin(), icons.end());
    if (quads.empty())
        return;
    quads_.assign(quads);
    program_.use();
    program_.set(0, glm::vec4(view.viewport(), 0, 0));
    vertices_.bind(quads_);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(quads.size()));
}

} // namespace manafield
