#pragma once

#include "core/particle.hpp"
#include <vector>

namespace manafield {

/// A grid over the world, in which to sum the particles.
struct PatchGrid {
    glm::uvec2 cells{1};
    float maxSpeed = 1;
    /// The count that each polarity adds to.
    ByPolarity<std::uint32_t> groups{};

    std::size_t size() const { return std::size_t{cells.x} * cells.y; }
    std::uint32_t groupCount() const { return 1 + *std::max_element(groups.items.begin(), groups.items.end()); }
};

/// The particles in each cell of such a grid, row by row.
class Patches {
public:
    explicit Patches(const PatchGrid& grid)
        : grid_(grid), stride_(2 + grid.groupCount()), words_(stride_ * grid.size()) {}

    void add(Place place, glm::vec2 velocity, Polarity polarity) {
        std::uint32_t* patch = &words_[stride_ * shared::cellOf(place, grid_.cells)];
        const glm::uvec2 flow = shared::flowOf(velocity, grid_.maxSpeed);
        patch[0] += flow.x;
        patch[1] += flow.y;
        ++patch[2 + grid_.groups[polarity]];
    }

    std::uint32_t count(std::size_t cell, std::uint32_t group) const {
        return words_[stride_ * cell + 2 + group];
    }

    /// Their summed velocity.
    glm::vec2 flow(std::size_t cell) const {
        return glm::vec2(glm::ivec2(words_[stride_ * cell], words_[stride_ * cell + 1])) *
               (grid_.maxSpeed / shared::flowSteps);
    }

    /// As shaders/compute/patches.comp lays them out.
    std::vector<std::uint32_t>& words() { return words_; }

private:
    PatchGrid grid_;
    std::size_t stride_;
    std::vector<std::uint32_t> words_;
};

} // namespace manafield
