#pragma once

#include "engines/common/view_rays.hpp"
#include "platform/workers.hpp"

namespace manafield {

/// Keeps the views of the cells that have been asked for. Each follows from the walls alone, so it does not
/// matter when it was worked out.
///
/// The words begin with one for each block of cells: unknownView, awayFromWalls, or where the words of its
/// cells begin. A cell's is one of the special views, or 16 times the start of its patch, plus its parts.
/// A patch holds the views at 2 parts + 1 points along each side, row by row.
class WallViews {
public:
    /// Forgets what has changed. A `cutoff` under the rules' reach gives the views of the near part.
    void follow(const std::shared_ptr<const WallMap>& map, const Rules& rules,
                std::optional<double> cutoff = {});

    /// Notes that a view will be needed, and returns the word of its cell so far.
    std::uint32_t want(Place place) {
        const std::uint32_t word = wordAt(place);
        if (word == shared::unknownView)
            wantCell(shared::scalar::tileUnder(place, cells_));
        return word;
    }
    void wantAll();
    /// Works out what is wanted, and returns whether that changed anything.
    bool prepare(const Workers& workers);

    std::uint32_t wordAt(Place place) const { return shared::scalar::viewWordAt(words_.data(), cells_, place); }
    // The rest are for places that have been prepared.
    bool besideWalls(Place place) const { return wordAt(place) != shared::awayFromWalls; }
    glm::vec3 at(Place place) const { return at(place, wordAt(place)); }
    glm::vec3 at(Place place, std::uint32_t word) const {
        return shared::scalar::viewAt(words_.data(), word, cells_, place, rays().clear());
    }
    /// After wantAll() and prepare().
    bool allBesideWalls() const;

    const ViewRays& rays() const { return *rays_; }
    glm::uvec2 cells() const { return cells_; }
    std::span<const std::uint32_t> words() const { return words_; }

private:
    struct Recipe {
        Torus world;
        ForceLaw law;
        double reach = 0;
        double cutoff = 0;
        double zone = 0;

        bool operator==(const Recipe&) const = default;
    };

    struct Patch {
        std::uint32_t word = shared::awayFromWalls;
        std::vector<glm::vec3> views{};
    };

    void wantCell(glm::uvec2 cell);
    /// The distance from a box of cells to the nearest wall or edge, or infinity beyond the zone.
    double clearanceOf(glm::uvec2 first, glm::uvec2 size, std::vector<Occluder>& occluders) const;
    bool touchesCorner(Tile tile) const;
    Patch patchOf(glm::uvec2 cell) const;
    std::uint32_t& wordOf(glm::uvec2 cell) {
        return words_[words_[shared::scalar::blockOf(cell, cells_)] + shared::scalar::indexInBlock(cell)];
    }

    std::shared_ptr<const WallMap> map_;
    Recipe recipe_;
    std::unique_ptr<ViewRays> rays_;
    glm::uvec2 cells_{0};
    std::vector<std::uint32_t> words_;
    /// Of patches that have been forgotten.
    std::size_t wastedWords_ = 0;
    std::vector<glm::uvec2> wanted_;
    bool allWanted_ = false;
    bool changed_ = false;
};

} // namespace manafield
