#include "render/mark_layer.hpp"

#include <glm/geometric.hpp>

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
    // Any longer, and single precision would blur its edges.
    const double longest = mark.inWorld ? 2 * view.world().diameter() : 1e9;
    const double radius = scale * std::min<double>(mark.radius, longest);
    const Point along = Point(mark.to - mark.from) / 2.0;
    const Point half = along * scale * std::min(longest / glm::length(along), 1.0);
    const Point middle = Point(mark.from) + along;
    const Point centre = mark.onTiles ? view.offsetOf(anchor + middle) : view.offsetOf(anchor) + middle * scale;
    const glm::vec4 fade(1, 1, 1, opacity);
    view.forCopies(centre, glm::abs(half) + radius + 2.0, [&](Point copy) {
        quads.push_back({glm::vec4(copy - half, copy + half),
                         glm::vec4(radius, mark.outlineWidth * view.uiScale(), mark.gapDirection, mark.gap),
                         mark.fill * fade, mark.outline * fade, glm::vec4(mark.ends, 0, 0, 0)});
    });
}

bool iconsWouldHideTheField(const Scene& scene, const View& view) {
    constexpr double iconSide = 60; // with room around it
    const auto shown = std::count_if(scene.gizmos.begin(), scene.gizmos.end(), [&](const AnyGizmo& gizmo) {
        return view.shows(view.pixelOf(gizmo->position()));
    });
    return static_cast<double>(shown) >
           std::max(view.viewport().x * (view.viewport().y / std::pow(iconSide * view.uiScale(), 2)), 200.0);
}

void addArrows(std::vector<Quad>& quads, const DensityMap& map, const View& view) {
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
                             glm::vec4(0), glm::vec4(colours::text, 0.5 + 0.4 * share),
                             glm::vec4(Ends::arrow, 0, 0, 0)});
        }
}

} // namespace

void MarkLayer::draw(const State& state, const DensityMap& map, const View& view) {
    std::vector<Quad> quads;
    if (map.topSpeed() > 0)
        addArrows(quads, map, view);
    std::vector<Quad> icons;
    const TileGrid grid(state.scene.world);
    const bool crowded = iconsWouldHideTheField(state.scene, view);
    for (const AnyGizmo& gizmo : state.scene.gizmos) {
        Sketch sketch(grid.size(), grid.tileOf(gizmo->position()),
                      gizmo->polarityIn(state.scene.rules.polarities).colour);
        gizmo->draw(sketch);
        const float opacity = gizmo->activeAt(state.time, state.scene.rules.timestep) ? 1 : 0.35f;
        const Point anchor = gizmo.onTiles() ? grid.centreOf(sketch.tile()) : gizmo->position();
        if (crowded && !gizmo.onTiles())
            sketch.shrinkToDot();
        for (const Mark& mark : sketch.marks())
            addCopies(mark.inWorld && !mark.onTiles ? quads : icons, mark, anchor, opacity, view);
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
