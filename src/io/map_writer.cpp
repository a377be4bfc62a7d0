#include "io/map_writer.hpp"
#include "io/sections.hpp"
#include <fmt/format.h>

namespace manafield {

namespace {

std::string kindLines(const TerrainKind& kind, const PolarityTable& polarities, bool complete) {
    std::vector<std::string> levels;
    for (const Polarity polarity : polarities.all())
        if (kind.level[polarity] != 0)
            levels.push_back(fmt::format("{} = {}", keyText(polarities[polarity].name), kind.level[polarity]));
    const TerrainKind standard{.colour = glm::vec3(-1)}; // the default colour depends on the other terrains
    return (levels.empty() ? "" : fmt::format("level = {{ {} }}\n", fmt::join(levels, ", "))) +
           linesOf(terrainParameters(), kind, complete ? nullptr : &standard);
}

/// Gives each sort of tile a character when it first comes up: a terrain's initial, and its capital under a
/// wall.
class Lettering {
public:
    explicit Lettering(const Terrain& terrain) : terrain_(terrain), letters_(terrain.kinds().size() + 1) {
        letters_.front().front() = '.';
    }

    char letterOf(TerrainId id, bool wall) {
        char& letter = letters_[id].at(wall ? 1 : 0);
        if (letter != 0)
            return letter;
        const std::string name = id == 0 ? "#" : terrain_[id].name;
        const char initial = wall && name.front() >= 'a' && name.front() <= 'z'
                                 ? static_cast<char>(name.front() - 'a' + 'A')
                                 : name.front();
        const std::size_t at = free_.find(initial);
        letter = id == 0 ? '#' : free_.at(at == std::string::npos ? 0 : at);
        std::erase(free_, letter);
        const std::string meaning = id == 0 ? R"("wall")"
                                    : wall  ? fmt::format(R"(["wall", {}])", tomlText(name))
                                            : tomlText(name);
        entries_.push_back(fmt::format(R"("{}" = {})", letter, meaning));
        return letter;
    }

    std::string legend() const { return fmt::format("legend = {{ {} }}\n", fmt::join(entries_, ", ")); }

private:
    const Terrain& terrain_;
    /// By id: open, and under a wall.
    std::vector<std::array<char, 2>> letters_;
    /// Two for each terrain that a scene may have.
    std::string free_ = "~:+*=%&@^$!?<>/|()123456789zyxwvutsrqponmlkjihgfedcbaZYXWVUTSRQPONMLKJIHGFEDCBA;,-_";
    std::vector<std::string> entries_;
};

std::string mapLines(const Scene& scene, const TileGrid& grid) {
    Lettering lettering(scene.terrain);
    std::string rows;
    for (std::size_t index = 0; index < grid.total(); ++index) {
        rows += lettering.letterOf(scene.terrain.at(index), scene.walls.blocks(index));
        if ((index + 1) % static_cast<std::size_t>(grid.count().x) == 0)
            rows += '\n';
    }
    return lettering.legend() + "rows = \"\"\"\n" + rows + "\"\"\"\n";
}

} // namespace

std::string tilesText(const Scene& scene, bool complete) {
    std::string text;
    for (const TerrainKind& kind : scene.terrain.kinds())
        text += headed(fmt::format("[terrain.{}]", keyText(kind.name)),
                       kindLines(kind, scene.rules.polarities, complete));

    const TileGrid grid(scene.world);
    const std::vector<std::pair<TileRect, TerrainId>> regions = scene.terrain.regions(grid);
    const std::vector<TileRect> walls = scene.walls.rects(grid);
    constexpr std::size_t tilesPerRect = 400; // a map of more would be mostly one character
    if (regions.size() + walls.size() > std::max<std::size_t>(grid.total() / tilesPerRect, 8))
        return text + headed("[map]", mapLines(scene, grid));
    for (const auto& [region, id] : regions)
        text += headed("[[region]]", fmt::format("terrain = {}\n", tomlText(scene.terrain[id].name)) +
                                         linesOf(tileRectParameters(), region));
    for (const TileRect& wall : walls)
        text += headed("[[wall]]", linesOf(tileRectParameters(), wall));
    return text;
}

} // namespace manafield
