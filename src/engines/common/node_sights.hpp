#pragma once

#include "engines/common/aligned.hpp"
#include "engines/common/wall_views.hpp"

namespace manafield {

/// The smooth part of the push between the nodes of a grid, and how clearly each sees those around it.
///
/// A node's stencil is cut into chunks of a row each. The words begin with one for each node: 0, or where its
/// record begins. That holds where its list of chunks begins, and its view. A list is a count of words, and for
/// each chunk in sight its row * 256 + its place in the row. Those with partlySeenBit come last, each followed
/// by a byte for each of its nodes.
class NodeSights {
public:
    /// A plane of values with a margin of one stencil all round, so that no loop over a stencil wraps.
    struct Layout {
        glm::uvec2 nodes{0};
        glm::uvec2 stencil{0};
        std::size_t chunks = 0;
        std::size_t stride = 0;

        std::size_t size() const { return stride * (nodes.y + 2 * stencil.y); }
        /// Where the stencil of a node begins, and where the node itself is.
        std::size_t cornerOf(glm::uvec2 node) const { return node.y * stride + node.x; }
        std::size_t indexOf(glm::uvec2 node) const { return cornerOf(node + stencil); }
        /// Copies the other side of a world that wraps into the margin.
        void wrap(float* plane) const;
    };

    /// Forgets what has changed. `whole` is ViewRays::whole().
    void follow(const std::shared_ptr<const WallMap>& map, const Rules& rules, const SightPlan& plan,
                double whole);
    /// Works out those of the nodes that are not known yet, and returns whether anything has changed.
    bool prepare(const Workers& workers, std::span<const glm::uvec2> nodes);

    /// Since the last prepare().
    bool changed() const { return changed_; }
    const Layout& layout() const { return layout_; }
    /// For each chunk, the push x, push y, slope and load from each of its nodes.
    std::span<const float> kernel() const { return kernel_; }
    std::span<const std::uint32_t> words() const { return words_; }

    // These two are for nodes that have been prepared.
    /// The push, slope and load from a plane of density.
    glm::vec4 sumAt(glm::uvec2 node, const float* plane) const;
    glm::vec3 viewAt(glm::uvec2 node) const {
        return shared::scalar::vec3At(words_.data(), recordOf(node) + 1);
    }

private:
    std::uint32_t recordOf(glm::uvec2 node) const {
        return words_[std::size_t{node.y} * layout_.nodes.x + node.x];
    }
    void layOut(const ForceLaw& law, const Torus& world, const SightPlan& plan);
    void forgetAll();
    void markOpen(const WallMap& map);

    std::shared_ptr<const WallMap> map_;
    ForceLaw law_;
    double cutoff_ = 0;
    double reach_ = 0;
    /// A node's area, over the integral of the whole force.
    float weight_ = 0;
    Layout layout_;
    AlignedVector<float> kernel_;
    /// 1 at the nodes that are not in a wall.
    std::vector<float> open_;
    std::vector<std::uint32_t> words_;
    /// The list of a node with no wall around it.
    std::uint32_t fullList_ = 0;
    std::size_t wastedWords_ = 0;
    bool changed_ = false;
};

} // namespace manafield
