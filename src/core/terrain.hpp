#pragma once

#include "core/polarities.hpp"
#include "core/tile_rects.hpp"
#include <functional>
#include <memory>

namespace manafield {

/// A level is of particles on this much of the world.
inline constexpr double levelArea = 100 * 100;

/// What a scene says of one terrain. terrain.cpp describes each member.
struct TerrainKind {
    /// In lower case.
    std::string name{};
    ByPolarity<double> level{};
    double recovery = 0;
    double flow = 1;
    glm::vec3 colour{0};

    double levelOf(PolaritySet polarities = everyPolarity) const {
        double sum = 0;
        for (const Polarity polarity : firstPolarities())
            sum += isAmong(polarity, polarities) ? level[polarity] : 0;
        return sum;
    }
    /// The share of its particles that one step replaces.
    double turnover(double timestep) const { return recovery > 0 ? -std::expm1(-timestep / recovery) : 0; }
    bool operator==(const TerrainKind&) const = default;
};

/// All but the name and the level.
Parameters<TerrainKind> terrainParameters();
/// Of one polarity.
const ParameterInfo& levelInfo();

/// One value of a terrain, by its key in a scene file: recovery, level, level.POLARITY and so on.
struct TerrainKey {
    ParameterInfo parameter;
    std::function<Value(const TerrainKind&)> read;
    std::function<void(TerrainKind&, const Value&)> write;

    /// Throws an InputError that suggests a key.
    static TerrainKey find(const PolarityTable& polarities, std::string_view key);
};

/// A terrain's place among those of its scene, from 1. A tile with none has 0.
using TerrainId = std::uint8_t;

/// The kinds of terrain, and which of them lies on each tile. Copies share their tiles.
class Terrain {
public:
    /// In the order of their names, as a scene file gives them back.
    std::span<const TerrainKind> kinds() const { return kinds_; }
    const TerrainKind& operator[](TerrainId id) const { return kinds_.at(id - 1U); }
    TerrainKind& operator[](TerrainId id) { return kinds_.at(id - 1U); }
    TerrainId idOf(const TerrainKind& kind) const { return static_cast<TerrainId>(&kind - kinds_.data() + 1); }
    /// In any letter case; 0 if there is none.
    TerrainId find(std::string_view name) const;
    /// Throws an InputError that suggests a name.
    TerrainId named(std::string_view name) const;
    /// The same, but "none" gives 0.
    TerrainId namedOrNone(std::string_view name) const;

    /// These three may change the ids. The first two throw an InputError for a name that is not allowed.
    TerrainId add(std::string_view name);
    TerrainId rename(TerrainId id, std::string_view name);
    /// Its tiles are left with none.
    void remove(TerrainId id);

    /// Whether no tile has any.
    bool empty() const { return !layout_; }
    /// By TileGrid::indexOf().
    TerrainId at(std::size_t index) const { return layout_ ? layout_->tiles[index] : 0; }
    /// Empty if no tile has any. The address stands for the contents.
    std::shared_ptr<const std::vector<TerrainId>> tiles() const {
        return {layout_, layout_ ? &layout_->tiles : nullptr};
    }
    /// A copy to change and hand to setTiles(). Throws an InputError if the grid has too many tiles.
    std::vector<TerrainId> draft(const TileGrid& grid) const;
    void setTiles(std::vector<TerrainId> tiles);
    /// Few that do not overlap, and give these tiles again.
    std::vector<std::pair<TileRect, TerrainId>> regions(const TileGrid& grid) const {
        return rectsOf(grid, layout_ ? layout_->tiles : std::vector<TerrainId>());
    }
    /// On the grid of a world of another size, where its regions keep their places.
    Terrain relaid(const TileGrid& from, const TileGrid& to) const;
    /// Stretched onto another grid.
    Terrain resampled(const TileGrid& from, const TileGrid& to) const;

    /// How many tiles have it, also under walls.
    std::size_t countOf(TerrainId id) const {
        return layout_ && id < layout_->counts.size() ? layout_->counts[id] : 0;
    }
    /// The index of one of these, from 0 up to their count.
    std::size_t tileOf(TerrainId id, std::size_t number) const;
    /// How many particles of a polarity those tiles hold at their level.
    double particlesOn(const TileGrid& grid, const TerrainKind& kind, Polarity polarity) const;
    /// Of all kinds and polarities, each rounded.
    std::size_t particlesAtLevel(const TileGrid& grid) const;
    std::size_t bytes() const {
        return kinds_.size() * sizeof(TerrainKind) + (layout_ ? layout_->tiles.size() : 0);
    }

private:
    /// Tiles of one terrain that follow each other.
    struct Run {
        /// How many of that terrain come before.
        std::uint32_t before;
        std::uint32_t first;
    };

    struct Layout {
        std::vector<TerrainId> tiles;
        /// By id.
        std::vector<std::vector<Run>> runs;
        std::vector<std::uint32_t> counts;
    };

    /// Has the tiles follow their terrains' names into this list.
    void adopt(std::vector<TerrainKind> kinds, TerrainId renamed = 0, std::string_view newName = "");

    std::vector<TerrainKind> kinds_;
    std::shared_ptr<const Layout> layout_;
};

/// Throws an InputError if its levels come to more particles than a world can hold.
void requireRoomOnTerrain(const Terrain& terrain, const Torus& world);

} // namespace manafield
