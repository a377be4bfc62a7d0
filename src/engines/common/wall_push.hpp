#pragma once

#include "core/walls.hpp"
#include "engines/common/constants.hpp"

namespace manafield {

/// Keeps the WallField of changing walls. docs/walls.md gives the rule.
class WallPush {
public:
    /// Null for no walls. It depends on the arguments alone, and not on earlier calls.
    const std::shared_ptr<const WallField>& fieldOf(const Walls& walls, const Torus& world, const LawShape& law,
                                                    double particles);

private:
    /// What a region filled at density 1 gives a node, over the nearness of a whole plane: the push along x and
    /// y, and the nearness. In fixed point, so that adding and removing tiles in any order comes to the same
    /// bits.
    using Share = glm::ivec3;

    void prepare(const Torus& world, const LawShape& law, int nodesPerTile);
    void addTile(Tile tile, int sign);
    /// The push and the nearness of solid rock that begins this many nodes away along an axis.
    std::vector<glm::vec2> rockProfile(int axis) const;
    void widenToRock(WallField& field, int axis) const;
    void markExits(WallField& field) const;
    WallField assemble() const;

    /// For a tile whose first node is this far from the node.
    const Share& kernelAt(glm::ivec2 offset) const {
        return *(kernel_.begin() + std::ptrdiff_t{offset.y + reach_.y} * (2 * reach_.x + 1) + offset.x +
                 reach_.x);
    }

    Torus world_;
    std::optional<LawShape> law_;
    Walls walls_;
    int nodesPerTile_ = 1;
    glm::ivec2 nodes_{0};
    glm::ivec2 reach_{0};
    /// The length that a push in a Share is a multiple of.
    double pushUnit_ = 1;
    std::vector<Share> kernel_;
    std::vector<Share> sums_;
    std::shared_ptr<const WallField> field_;
};

} // namespace manafield
