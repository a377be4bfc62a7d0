#include "render/tile_layer.hpp"
#include "core/colours.hpp"

namespace manafield {

namespace {

constexpr std::size_t cornersPerRect = 6;

void addCorners(std::vector<glm::vec4>& corners, const TileRect& rect, const Torus& world) {
    for (const Point outward : {Point(-1, -1), {1, -1}, {-1, 1}, {1, -1}, {-1, 1}, {1, 1}})
        corners.emplace_back(
            (Point(rect.x, rect.y) + 0.5 * outward * Point(rect.width, rect.height)) / world.size(), outward);
}

} // namespace

void TileLayer::drawRects(std::size_t first, std::size_t end, glm::vec4 colour, double growth,
                          const View& view) const {
    const Point size = view.world().size() * view.pixelsPerUnit();
    program_.use();
    program_.set(1, glm::vec4(view.viewport(), growth, 0));
    program_.set(2, colour);
    view.forCopies(view.offsetOf(view.world().size() / 2.0), size / 2.0 - 0.01, [&](Point centre) {
        program_.set(0, glm::vec4(centre - size / 2.0, size));
        glDrawArrays(GL_TRIANGLES, static_cast<GLint>(cornersPerRect * first),
                     static_cast<GLsizei>(cornersPerRect * (end - first)));
    });
}

void TileLayer::draw(const Terrain& terrain, const View& view) {
    if (terrain.empty())
        return;
    if (terrain.tiles() != terrainTiles_) {
        const auto regions = terrain.regions(TileGrid(view.world()));
        std::vector<glm::vec4> corners;
        terrainEnds_ = {0};
        for (const TerrainKind& kind : terrain.kinds()) {
            for (const auto& [region, id] : regions)
                if (id == terrain.idOf(kind))
                    addCorners(corners, region, view.world());
            terrainEnds_.push_back(corners.size() / cornersPerRect);
        }
        terrainCorners_.assign(corners);
        terrainTiles_ = terrain.tiles();
    }

    vertices_.bind(terrainCorners_);
    for (const TerrainKind& kind : terrain.kinds()) {
        constexpr float brightest = 0.2f; // so that particles stand out against any colour
        const glm::vec3 tint =
            kind.colour *
            std::min(0.7f, brightest / std::max({kind.colour.r, kind.colour.g, kind.colour.b, 0.01f}));
        drawRects(terrainEnds_.at(terrain.idOf(kind) - 1U), terrainEnds_.at(terrain.idOf(kind)), {tint, 0}, 0,
                  view);
    }
}

void TileLayer::draw(const Walls& walls, const View& view) {
    if (walls.empty())
        return;
    if (!walls.sameAs(walls_)) {
        std::vector<glm::vec4> corners;
        for (const TileRect& rect : walls.rects(TileGrid(view.world())))
            addCorners(corners, rect, view.world());
        wallCorners_.assign(corners);
        walls_ = walls;
    }

    // All of them a little too large, and then again at their size, leaves a rim only where they meet open
    // ground.
    const double rim = std::min(1.3 * view.uiScale(), 0.15 * view.world().tile * view.pixelsPerUnit());
    vertices_.bind(wallCorners_);
    for (const auto& [growth, colour] : {std::pair{rim, colours::wallEdge}, {0.01, colours::wall}})
        drawRects(0, wallCorners_.bytes() / (cornersPerRect * sizeof(glm::vec4)), {colour, 1}, growth, view);
}

} // namespace manafield
