#pragma once

#include "core/particle.hpp"

#include <limits>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

namespace manafield::cpu {

/// A particle's distance squared, id and slot: the order in which particles are taken and sought.
using Ranked = std::tuple<float, std::uint64_t, std::uint32_t>;

/// A k-d tree. Unlike a cell list, it finds the nearest particle quickly however far away that is.
class PlaceTree {
public:
    struct Entry {
        Place place;
        std::uint64_t id;
        std::uint32_t slot;
    };

    /// `unit` is the world length of one step on each axis.
    PlaceTree(std::vector<Entry> entries, glm::vec2 unit);
    /// Replaces `nearest` if a particle here comes before it.
    void seek(Place from, std::optional<Ranked>& nearest) const { seek(from, 1, entries_, nearest); }

private:
    struct Box {
        Place low{std::numeric_limits<std::uint32_t>::max()};
        Place high{0};
    };

    /// Node n holds a stretch of the entries, and nodes 2n and 2n + 1 its halves.
    void split(std::size_t node, std::span<Entry> entries);
    void seek(Place from, std::size_t node, std::span<const Entry> entries,
              std::optional<Ranked>& nearest) const;
    /// Never more than the distance squared to a place in the node.
    float leastDistanceSquared(Place from, std::size_t node) const;

    std::vector<Entry> entries_;
    std::vector<Box> boxes_;
    glm::vec2 unit_;
};

} // namespace manafield::cpu
