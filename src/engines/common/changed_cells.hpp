#pragma once

#include "core/wall_map.hpp"

namespace manafield {

/// Calls visit(cell) for the cells of a grid that may lie within `reach` of a box of WallMap::changesSince().
/// False, with none visited, if starting afresh would be quicker.
template <class Visit>
bool forCellsNearChanges(const WallMap& before, const WallMap& after, glm::uvec2 cells, double reach,
                         Visit visit) {
    const TileGrid grid(after.world());
    const std::vector<glm::vec4> boxes = after.changesSince(before);
    const glm::ivec2 count(cells);
    const Point perTile = Point(cells) / Point(grid.count());
    const Point around = glm::min(reach / grid.size() + 0.1, Point(grid.count()));
    if (const Point most = glm::min(2.0 * around, Point(grid.count()));
        static_cast<double>(boxes.size()) * most.x * most.y >= static_cast<double>(grid.total()))
        return false;
    for (const glm::dvec4 box : boxes) {
        const glm::ivec2 first(glm::floor((Point(box) - around) * perTile));
        const glm::ivec2 end =
            glm::min(glm::ivec2(glm::ceil((Point(box.z, box.w) + around) * perTile)), first + count);
        for (int y = first.y; y < end.y; ++y)
            for (int x = first.x; x < end.x; ++x)
                visit(glm::uvec2((glm::ivec2(x, y) + 2 * count) % count));
    }
    return true;
}

} // namespace manafield
