#include "core/terrain.hpp"
#include "core/colours.hpp"
#include "core/errors.hpp"
#include <fmt/format.h>

namespace manafield {

namespace {

constexpr std::array<std::uint32_t, 8> tints{0x1d3a24, 0x3d3118, 0x14304a, 0x38203c,
                                             0x402018, 0x183a3a, 0x33381a, 0x2c2c34};

std::string allowedTerrainName(const Terrain& terrain, std::string_view typed, TerrainId own) {
    std::string name = lowerCase(trimmed(typed));
    requirePlainText("a terrain's name", name);
    if (name.empty() || name == "wall" || name == "none")
        throw InputError(fmt::format("a terrain cannot be named '{}'", name));
    if (const TerrainId other = terrain.find(name); other != 0 && other != own)
        throw InputError(fmt::format("two terrains are named '{}'", name));
    return name;
}

} // namespace

Parameters<TerrainKind> terrainParameters() {
    static const auto table = std::to_array<Parameter<TerrainKind>>({
        member<&TerrainKind::recovery>({.key = "recovery",
                                        .unit = "s",
                                        .help = "The time in which the density makes up 63% of its gap to the "
                                                "level. With 0, nothing is born or dies.",
                                        .slider = {0, 600}}),
        member<&TerrainKind::flow>({.key = "flow",
                                    .help = "Multiplies the drive of the particles on it.",
                                    .valid = {0, 1},
                                    .slider = {0, 1},
                                    .scale = SliderScale::linear}),
        member<&TerrainKind::colour>(
            {.key = "colour", .help = "Its tint. Each further terrain has another by default."}),
    });
    return table;
}

const ParameterInfo& levelInfo() {
    static constexpr ParameterInfo info{.key = "level",
                                        .unit = "per 100 x 100",
                                        .help =
                                            "The density that it returns to, in particles per 100 x 100 units.",
                                        .slider = {0, 1000},
                                        .grainExponent = 1};
    return info;
}

TerrainKey TerrainKey::find(const PolarityTable& polarities, std::string_view key) {
    if (const std::string lower = lowerCase(key); lower == "level" || lower.starts_with("level.")) {
        const Polarity polarity =
            polarities.named(key.substr(std::min<std::size_t>(key.size(), 6)), "a polarity in level");
        return {levelInfo(), [=](const TerrainKind& kind) { return kind.level[polarity]; },
                [=](TerrainKind& kind, const Value& value) { kind.level[polarity] = std::get<double>(value); }};
    }
    const Parameter<TerrainKind> level{levelInfo(), nullptr, nullptr}; // so that it is among the suggestions
    const Parameter<TerrainKind>& parameter =
        parameterOf<TerrainKind>("a terrain", {{&level, 1}, terrainParameters()}, key);
    return {static_cast<const ParameterInfo&>(parameter), parameter.read, parameter.write};
}

TerrainId Terrain::find(std::string_view name) const {
    const auto found =
        std::find_if(kinds_.begin(), kinds_.end(), [lower = lowerCase(trimmed(name))](const TerrainKind& kind) {
            return kind.name == lower;
        });
    return found == kinds_.end() ? 0 : idOf(*found);
}

TerrainId Terrain::named(std::string_view name) const {
    std::vector<std::string_view> names;
    names.reserve(kinds_.size());
    for (const TerrainKind& kind : kinds_)
        names.emplace_back(kind.name);
    return static_cast<TerrainId>(chooseName("terrain", name, names) + 1);
}

TerrainId Terrain::namedOrNone(std::string_view name) const {
    return lowerCase(trimmed(name)) == "none" ? 0 : named(name);
}

TerrainId Terrain::add(std::string_view name) {
    if (kinds_.size() == shared::mostTerrains)
        throw InputError(fmt::format("a scene has at most {} terrains", shared::mostTerrains));
    std::vector<TerrainKind> kinds = kinds_;
    kinds.push_back({.name = allowedTerrainName(*this, name, 0),
                     .colour = colours::fromHex(tints.at(kinds_.size() % tints.size()))});
    adopt(std::move(kinds));
    return find(name);
}

TerrainId Terrain::rename(TerrainId id, std::string_view name) {
    std::vector<TerrainKind> kinds = kinds_;
    kinds.at(id - 1U).name = allowedTerrainName(*this, name, id);
    adopt(std::move(kinds), id, name);
    return find(name);
}

void Terrain::remove(TerrainId id) {
    std::vector<TerrainKind> kinds = kinds_;
    kinds.erase(kinds.begin() + (id - 1));
    adopt(std::move(kinds));
}

void Terrain::adopt(std::vector<TerrainKind> kinds, TerrainId renamed, std::string_view newName) {
    std::sort(kinds.begin(), kinds.end(),
              [](const TerrainKind& a, const TerrainKind& b) { return a.name < b.name; });
    std::swap(kinds, kinds_);
    if (!layout_)
        return;
    std::vector<TerrainId> successors{0};
    for (const TerrainKind& old : kinds)
        successors.push_back(find(successors.size() == renamed ? newName : old.name));
    std::vector<TerrainId> tiles = layout_->tiles;
    for (TerrainId& tile : tiles)
        tile = successors[tile];
    setTiles(std::move(tiles));
}

std::vector<TerrainId> Terrain::draft(const TileGrid& grid) const {
    requireFewTiles(grid);
    return layout_ ? layout_->tiles : std::vector<TerrainId>(grid.total());
}

void Terrain::setTiles(std::vector<TerrainId> tiles) {
    Layout layout{std::move(tiles), std::vector<std::vector<Run>>(kinds_.size() + 1),
                  std::vector<std::uint32_t>(kinds_.size() + 1)};
    const auto begin = layout.tiles.begin();
    for (auto first = begin, end = begin; first != layout.tiles.end(); first = end) {
        end = std::find_if(first, layout.tiles.end(), [id = *first](TerrainId other) { return other != id; });
        layout.runs.at(*first).push_back({layout.counts[*first], static_cast<std::uint32_t>(first - begin)});
        layout.counts[*first] += static_cast<std::uint32_t>(end - first);
    }
    layout_ = layout.counts.front() == layout.tiles.size() ? nullptr
                                                           : std::make_shared<const Layout>(std::move(layout));
}

Terrain Terrain::relaid(const TileGrid& from, const TileGrid& to) const {
    if (empty())
        return *this;
    std::vector<TerrainId> tiles = Terrain().draft(to);
    for (const auto& [region, id] : regions(from)) {
        const auto [first, size] = tilesUnder(to, region);
        fillTiles(tiles, to, first, size, id);
    }
    Terrain laid = *this;
    laid.setTiles(std::move(tiles));
    return laid;
}

Terrain Terrain::resampled(const TileGrid& from, const TileGrid& to) const {
    if (empty() || from.count() == to.count())
        return *this;
    std::vector<TerrainId> tiles = Terrain().draft(to);
    const Point factor = Point(from.count()) / Point(to.count());
    for (std::size_t index = 0; index < tiles.size(); ++index)
        tiles[index] = at(from.indexOf(Tile((Point(to.tileAt(index)) + 0.5) * factor)));
    Terrain stretched = *this;
    stretched.setTiles(std::move(tiles));
    return stretched;
}

std::size_t Terrain::tileOf(TerrainId id, std::size_t number) const {
    const std::vector<Run>& runs = layout_->runs.at(id);
    const Run run =
        *(std::partition_point(runs.begin(), runs.end(), [&](Run each) { return each.before <= number; }) - 1);
    return run.first + (number - run.before);
}

double Terrain::particlesOn(const TileGrid& grid, const TerrainKind& kind, Polarity polarity) const {
    return kind.level[polarity] * static_cast<double>(countOf(idOf(kind))) * grid.size().x * grid.size().y /
           levelArea;
}

std::size_t Terrain::particlesAtLevel(const TileGrid& grid) const {
    double total = 0;
    for (const TerrainKind& kind : kinds_)
        for (const Polarity polarity : firstPolarities())
            total += std::round(particlesOn(grid, kind, polarity));
    return static_cast<std::size_t>(std::min(total, 1e18));
}

void requireRoomOnTerrain(const Terrain& terrain, const Torus& world) {
    if (const std::size_t particles = terrain.particlesAtLevel(TileGrid(world)); particles > mostParticles)
        throw InputError(fmt::format("the terrain's levels come to {} particles, and the most is {}. A level "
                                     "is of particles per 100 x 100 units",
                                     withSeparators(particles), withSeparators(mostParticles)));
}

} // namespace manafield
