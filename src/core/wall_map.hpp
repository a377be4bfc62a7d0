#pragma once

#include "core/walls.hpp"

namespace manafield {

/// A box of wall tiles, or a joint between two; see shaders/shared/sight.glsl.
struct Occluder {
    glm::vec4 ends{0};
    bool joint = false;
    /// From whatever it was gathered around, in tiles.
    float distance = 0;

    glm::vec2 low() const { return {ends.x, std::min(ends.y, ends.w)}; }
    glm::vec2 high() const { return {ends.z, std::max(ends.y, ends.w)}; }
};

/// The walls and edges of a world, laid out for finding those near a place. It never changes.
class WallMap {
public:
    /// Null for a world with neither. It takes what it can from an earlier map, and may be that one.
    static std::shared_ptr<const WallMap> of(const Torus& world, const Walls& walls,
                                             const std::shared_ptr<const WallMap>& earlier = {});

    WallMap(const Torus& world, Walls walls, const WallMap* earlier);

    const Torus& world() const { return world_; }
    const Walls& walls() const { return walls_; }
    const shared::WallGrid& grid() const { return grid_; }
    shared::Words bits() const { return walls_.words().data(); }
    bool blocks(Place place) const {
        return shared::scalar::isBlocked(grid_, bits(), shared::scalar::tileUnder(place, grid_.tiles));
    }
    /// Where a move ends, if it slides along what it meets. `key` sets how near a wall it stops.
    Place slide(Place from, Point offset, std::uint32_t key) const;

    /// For each block of tiles, where its list begins, or 0. A list is a count and that many occluders.
    std::span<const std::uint32_t> occluders() const { return words_; }
    /// In one block.
    std::size_t mostOccluders() const { return mostOccluders_; }
    /// For each block whose occluders differ from those of another map of this world, the box around them.
    std::vector<glm::vec4> changesSince(const WallMap& before) const;
    /// Those within `reach` of a box, with neighbours joined and the nearest first. All is in tiles from the
    /// corner of `origin`.
    void gather(glm::uvec2 origin, glm::vec2 low, glm::vec2 high, glm::vec2 reach,
                std::vector<Occluder>& found) const;

private:
    void addBlock(Tile corner);
    std::span<const std::uint32_t> listOf(std::size_t block) const {
        const std::uint32_t start = words_.empty() ? 0 : words_[block];
        return start == 0 ? std::span<const std::uint32_t>() : occluders().subspan(start + 1, words_[start]);
    }

    Torus world_;
    Walls walls_;
    shared::WallGrid grid_{};
    std::vector<std::uint32_t> words_;
    std::size_t mostOccluders_ = 0;
};

} // namespace manafield
