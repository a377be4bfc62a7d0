#include "io/map_reader.hpp"
#include "io/csv.hpp"
#include "io/sections.hpp"
#include <charconv>
#include <fmt/format.h>

namespace manafield {

namespace {

/// What a legend says of a value.
struct MapTile {
    bool wall = false;
    TerrainId terrain = 0;
};

using Legend = std::map<std::string, MapTile, std::less<>>;
using MapRow = std::vector<std::string_view>;

MapTile mapTileOf(const Entry& entry, const Terrain& terrain) {
    const auto* one = std::get_if<std::string>(&entry.value);
    const auto* several = std::get_if<std::vector<std::string>>(&entry.value);
    if (!one && !several)
        throw InputError(
            R"(it must be "wall", "none", a terrain's name, or a wall on a terrain, such as ["wall", "forest"])");
    std::vector<std::string_view> names{"none"};
    for (const TerrainKind& kind : terrain.kinds())
        names.emplace_back(kind.name);
    names.emplace_back("wall");
    MapTile tile;
    for (const std::string& name : one ? std::vector{*one} : *several)
        if (const std::size_t index = chooseName("a tile", name, names); index + 1 == names.size())
            tile.wall = true;
        else if (std::exchange(tile.terrain, static_cast<TerrainId>(index)) != 0)
            throw InputError("a tile has only one terrain");
    return tile;
}

Legend readLegend(const Section& map, const Terrain& terrain) {
    constexpr std::string_view prefix = "legend.";
    Legend legend;
    for (const Entry& entry : map.entries)
        if (entry.key.starts_with(prefix))
            legend[entry.key.substr(prefix.size())] =
                locating(entry.where, pathOf(map, entry) + ": ", [&] { return mapTileOf(entry, terrain); });
        else if (entry.key == "legend" && entry.value != Value(TableOf<double>()))
            failAt(entry.where, R"(map.legend must be a table, such as { 1 = "wall", 2 = "forest" })");
        else if (entry.key != "legend" && entry.key != "path" && entry.key != "rows")
            failUnknown(map, entry, std::array<std::string_view, 3>{"path", "rows", "legend"});
    for (const char* empty : {"", " ", ".", "0", "-1"}) // the last two are LDtk's and Tiled's
        legend.try_emplace(empty);
    return legend;
}

bool isBlank(std::string_view value) {
    return trimmed(value).empty();
}

/// One UTF-8 character a tile. The first row sets the indent: the blanks before it that it cannot need.
bool readTextRow(CsvCursor& cursor, std::size_t columns, std::optional<std::size_t>& indent, MapRow& row) {
    const std::string_view line = cursor.restOfLine();
    cursor.skipLine();
    row.clear();
    for (std::size_t at = 0, end = 0; at < line.size(); at = end) {
        for (end = at + 1; end < line.size() && (line[end] & 0xc0) == 0x80;)
            ++end;
        row.push_back(line.substr(at, end - at));
    }
    if (isBlank(line) && row.size() < columns) {
        row.clear();
        return true;
    }
    const auto blanks =
        static_cast<std::size_t>(std::find_if_not(row.begin(), row.end(), isBlank) - row.begin());
    const std::size_t dropped = std::min(blanks, indent.value_or(row.size() - std::min(columns, row.size())));
    indent = indent.value_or(dropped);
    row.erase(row.begin(), row.begin() + static_cast<std::ptrdiff_t>(dropped));
    while (row.size() > columns && isBlank(row.back()))
        row.pop_back();
    return true;
}

/// Empty cells at the end of a row are tiles as far as the world has columns for them.
bool readCsvRow(CsvCursor& cursor, std::size_t columns, char delimiter, MapRow& row) {
    const std::string_view line = cursor.restOfLine();
    const auto gaps = static_cast<std::size_t>(std::count(line.begin(), line.end(), delimiter));
    const bool paired = cursor.readRow(delimiter, row);
    if (delimiter != ' ' && gaps > 0)
        row.resize(std::max(row.size(), std::min(gaps + 1, columns)));
    return paired;
}

class MapReader {
public:
    MapReader(Scene& scene, Legend legend)
        : scene_(scene), grid_(scene.world), legend_(std::move(legend)), tiles_(scene.terrain.draft(grid_)) {}

    /// `readRow(cursor, row)` is false for a row whose quotes do not pair up.
    template <class ReadRow>
    void read(std::string_view text, ReadRow readRow) {
        CsvCursor cursor(text);
        for (MapRow row; !cursor.done();) {
            if (!readRow(cursor, row))
                throw InputError(fmt::format("in row {}, a quote is not closed", rows_ + 1));
            if (rows_ < grid_.count().y ? !row.empty() : !std::all_of(row.begin(), row.end(), isBlank))
                lay(row);
        }
        if (rows_ != grid_.count().y)
            refuseSize(fmt::format("it has {} rows", rows_));
        scene_.terrain.setTiles(std::move(tiles_));
        scene_.walls.set(grid_, walls_, true);
    }

private:
    [[noreturn]] void refuseSize(const std::string& found) const {
        throw InputError(
            fmt::format("{}, but the world has {} columns and {} rows of tiles. Make world.width and "
                        "world.height the map's columns and rows times world.tile, which is {:g}",
                        found, grid_.count().x, grid_.count().y, scene_.world.tile));
    }

    void lay(const MapRow& row) {
        if (std::cmp_not_equal(row.size(), grid_.count().x))
            refuseSize(fmt::format("row {} has {} columns", rows_ + 1, row.size()));
        if (rows_ == grid_.count().y)
            refuseSize(fmt::format("it has a row {}", rows_ + 1));
        for (Tile at(0, rows_++); const std::string_view value : row) {
            const MapTile tile = lookUp(value, at);
            tiles_[grid_.indexOf(at)] = tile.terrain;
            if (tile.wall)
                walls_.push_back(at);
            ++at.x;
        }
    }

    MapTile lookUp(std::string_view value, Tile at) const {
        auto found = legend_.find(value);
        // numpy and pandas write 1 as 1.0 or 1e+00.
        if (double number = std::numeric_limits<double>::quiet_NaN();
            found == legend_.end() && std::from_chars(value.data(), value.data() + value.size(), number).ptr ==
                                          value.data() + value.size())
            found = legend_.find(fmt::format("{}", number));
        if (found == legend_.end())
            found = std::find_if(legend_.begin(), legend_.end(),
                                 [&](const auto& entry) { return lowerCase(entry.first) == lowerCase(value); });
        if (found == legend_.end())
            throw InputError(fmt::format("row {}, column {} has '{}', which is not in map.legend", at.y + 1,
                                         at.x + 1, isUtf8(value) ? fmt::format("{:.20}", value) : "?"));
        return found->second;
    }

    Scene& scene_;
    TileGrid grid_;
    Legend legend_;
    std::vector<TerrainId> tiles_;
    std::vector<Tile> walls_;
    int rows_ = 0;
};

void readMap(Scene& scene, const Section& map, const FillSource& source) {
    const Legend legend = readLegend(map, scene.terrain);
    const Entry* path = map.find("path");
    const Entry* rows = map.find("rows");
    if ((path == nullptr) == (rows == nullptr))
        failAt(map.where, "map needs either 'path' or 'rows'");
    const std::string& given = textOf(map, path ? *path : *rows);
    const auto columns = static_cast<std::size_t>(TileGrid(scene.world).count().x);
    if (rows) {
        std::optional<std::size_t> indent;
        return locating(rows->where, "map.rows: ", [&] {
            MapReader(scene, legend).read(given, [&](CsvCursor& cursor, MapRow& row) {
                return readTextRow(cursor, columns, indent, row);
            });
        });
    }
    const TextFile file = locating(path->where, "", [&] { return source.text(given); });
    scene.mapPath = file.path;
    requireNarrowText(file.text, given);
    const std::string_view text = withoutByteOrderMark(file.text);
    const std::size_t firstDelimiter = text.find_first_of(",;\t");
    const char delimiter = firstDelimiter == std::string_view::npos ? ' ' : text[firstDelimiter];
    locating(path->where, given + ": ", [&] {
        MapReader(scene, legend).read(text, [&](CsvCursor& cursor, MapRow& row) {
            return readCsvRow(cursor, columns, delimiter, row);
        });
    });
}

TileRect readRect(const Section& section, std::vector<std::string_view> others = {}) {
    TileRect rect;
    readInto(rect, tileRectParameters(), section, std::move(others));
    for (const ParameterInfo& key : tileRectParameters())
        required(section, key.key);
    return rect;
}

void readRegions(Scene& scene, const std::vector<Section>& sections) {
    const TileGrid grid(scene.world);
    std::vector<TerrainId> tiles =
        locating(sections.front().where, "", [&] { return scene.terrain.draft(grid); });
    for (const Section& section : sections) {
        const auto [first, size] = tilesUnder(grid, readRect(section, {"terrain"}));
        const Entry& entry = required(section, "terrain");
        const std::string& name = textOf(section, entry);
        const auto id = [&] { return scene.terrain.namedOrNone(name); };
        fillTiles(tiles, grid, first, size, locating(entry.where, section.path + '.', id));
    }
    scene.terrain.setTiles(std::move(tiles));
}

} // namespace

Terrain readTerrainKinds(const TomlFile& document, const PolarityTable& polarities) {
    Terrain terrain;
    for (const Section& section : document.all("terrain")) {
        TerrainKind& kind = terrain[locating(section.where, "", [&] { return terrain.add(section.name()); })];
        for (const Entry& entry : section.entries)
            if (entry.key != "level" || entry.value != Value(TableOf<double>()))
                locating(entry.where, pathOf(section, entry) + ": ", [&] {
                    const TerrainKey key = TerrainKey::find(polarities, entry.key);
                    key.write(kind, key.parameter.accept(entry.value));
                });
    }
    return terrain;
}

void readTiles(Scene& scene, const TomlFile& document, const FillSource& source) {
    const std::vector<Section>& walls = document.all("wall");
    std::vector<TileRect> rects;
    rects.reserve(walls.size());
    for (const Section& section : walls)
        rects.push_back(readRect(section));
    if (!walls.empty())
        scene.walls = locating(walls.front().where, "", [&] { return Walls(TileGrid(scene.world), rects); });
    if (const Section& map = document.single("map"); !map.entries.empty())
        readMap(scene, map, source);
    if (!document.all("region").empty())
        readRegions(scene, document.all("region"));
    locating(document.top().where, "", [&] { requireRoomOnTerrain(scene.terrain, scene.world); });
}

} // namespace manafield
