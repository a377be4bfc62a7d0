#pragma once

#include "core/walls.hpp"
#include "engines/common/constants.hpp"

namespace manafield {

/// Keeps the WallPushGrid of changing walls. docs/walls.md gives the rule.
class WallPush {
public:
    /// Null for no walls. It depends on the arguments alone, and not on earlier calls.
    std::shared_ptr<const WallPushGrid> gridOf(const Walls& walls, const Torus& world, const ForceLaw& law,
                                               double particles);

private:
    /// What a region filled at density 1 gives a node, over the nearness of a whole plane: the push along x and
    /// y, and the nearness. In fixed point, so that adding and removing tiles in any order comes to the same
    /// bits.
    using Share = glm::ivec3;

    void prepare(const Torus& world, const ForceLaw& law, int nodesPerTile);
    void addTile(Tile tile, int sign);
    /// Works out anew only the tiles within reach of a change.
    void update(const Walls& walls);
    /// How many tiles from `first` on are open, as far as the reach. A line along a wall's face, or into a
    /// doorway beside it, is open: there, the tile at `beside` has to be blocked as well.
    int openRun(Tile first, Tile step, Tile beside) const;
    void fillBounds(WallPushGrid& field, Tile tile) const;
    bool feelsWalls(const WallPushGrid& field, Tile tile) const;
    /// What cancels the push of a room filled up to these gaps, over that room's nearness.
    glm::vec2 rockAround(glm::ivec2 back, glm::ivec2 forward) const;
    void markExits(WallPushGrid& field) const;
    std::size_t indexOf(glm::ivec2 node) const {
        return static_cast<std::size_t>(std::int64_t{node.y} * nodes_.x + node.x);
    }

    /// For a tile whose first node is this far from the node.
    const Share& kernelAt(glm::ivec2 offset) const {
        return *(kernel_.begin() + std::ptrdiff_t{offset.y + reach_.y} * (2 * reach_.x + 1) + offset.x +
                 reach_.x);
    }

    Torus world_;
    TileGrid grid_{world_};
    std::optional<ForceLaw> law_;
    Walls walls_;
    int nodesPerTile_ = 1;
    glm::ivec2 nodes_{0};
    glm::ivec2 reach_{0};
    /// The length that a push in a Share is a multiple of.
    double pushUnit_ = 1;
    std::vector<Share> kernel_;
    /// For each offset, the push and the nearness of all the cells above it and to its left.
    std::vector<glm::dvec3> table_;
    std::vector<Share> sums_;
    std::shared_ptr<WallPushGrid> field_;
};

} // namespace manafield
