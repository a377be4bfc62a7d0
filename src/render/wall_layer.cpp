#include "render/wall_layer.hpp"

#include "core/colours.hpp"

namespace manafield {

void WallLayer::draw(const Walls& walls, const View& view) {
    if (walls.empty())
        return;
    const Torus& world = view.world();
    if (!walls.sameAs(uploaded_)) {
        std::vector<glm::vec4> corners;
        for (const WallRect& rect : walls.rects(TileGrid(world)))
            for (const Point outward : {Point(-1, -1), {1, -1}, {-1, 1}, {1, -1}, {-1, 1}, {1, 1}})
                corners.emplace_back((Point(rect.x, rect.y) + 0.5 * outward * Point(rect.width, rect.height)) /
                                         world.size(),
                                     outward);
        corners_.assign(corners);
        uploaded_ = walls;
    }

    // All of them a little too large, and then again at their size, leaves a rim only where they meet open
    // ground.
    const Point size = world.size() * view.pixelsPerUnit();
    const double rim = std::min(1.3 * view.uiScale(), 0.15 * world.tile * view.pixelsPerUnit());
    program_.use();
    vertices_.bind(corners_);
    for (const auto& [growth, colour] : {std::pair{rim, colours::wallEdge}, {0.01, colours::wall}}) {
        program_.set(1, glm::vec4(view.viewport(), growth, 0));
        program_.set(2, glm::vec4(colour, 1));
        view.forCopies(view.offsetOf(world.size() / 2.0), size / 2.0 - 0.01, [&](Point centre) {
            program_.set(0, glm::vec4(centre - size / 2.0, size));
            glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(corners_.bytes() / sizeof(glm::vec4)));
        });
    }
}

} // namespace manafield
