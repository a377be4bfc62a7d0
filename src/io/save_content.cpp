// The inside of a save: blocks of the scene, the rest of the state, the particles and the fills' files.
#include "io/save.hpp"
#include "io/save_fills.hpp"
#include "io/scene_reader.hpp"
#include "io/scene_writer.hpp"
#include "io/sections.hpp"
#include "sim/commands.hpp"
#include "sim/resize.hpp"
#include "sim/scene_keys.hpp"
#include "sim/state_values.hpp"

#include <fmt/format.h>

#include <cstring>

namespace manafield {

namespace {

constexpr std::array<Table, 4> stateTables{
    {{"survey"}, {"errors"}, {"account", Table::Form::list}, {"gizmo", Table::Form::list, mostGizmos}}};

struct SavedParticle {
    Place place;
    shared::Body body;
};

std::string tilesLine(std::span<const Tile> tiles) {
    std::string pairs;
    for (const Tile tile : tiles)
        pairs += fmt::format("[{},{}],", tile.x, tile.y);
    return tiles.empty() ? "" : fmt::format("tiles = [{}]\n", pairs);
}

std::vector<Tile> tilesOf(const Section& section) {
    const Entry* entry = section.find("tiles");
    if (!entry)
        return {};
    const auto* points = std::get_if<std::vector<Point>>(&entry->value);
    const auto sound = [](Point point) {
        return std::abs(point.x) <= largestWorldSide && std::abs(point.y) <= largestWorldSide;
    };
    if (!points || !std::all_of(points->begin(), points->end(), sound))
        failAt(entry->where, "the save is damaged: it holds an impossible tile");
    return {points->begin(), points->end()};
}

std::string stateText(const State& state) {
    std::string text = linesOf(stateParameters(), state) + tilesLine(state.scene.walls.knockedDown) +
                       headed("[survey]", linesOf(surveyParameters(), state.survey)) +
                       headed("[errors]", linesOf(errorRecordParameters(), state.errors));
    for (const Account& account : state.accounts)
        text += headed("[[account]]", linesOf(accountParameters(), account));
    for (const AnyGizmo& gizmo : state.scene.gizmos)
        text += headed("[[gizmo]]", linesOf<Gizmo>(memoryOf(gizmo.kind()), *gizmo) + tilesLine(gizmo.tiles()));
    return text;
}

void readState(State& state, std::string_view text, const std::string& origin) {
    const TomlFile document(text, origin, stateTables);
    readInto(state, stateParameters(), document.top(), {"tiles"});
    state.scene.walls.knockedDown = tilesOf(document.top());
    readInto(state.survey, surveyParameters(), document.single("survey"));
    readInto(state.errors, errorRecordParameters(), document.single("errors"));

    state.accounts.clear();
    for (const Section& section : document.all("account"))
        readInto(state.accounts.emplace_back(), accountParameters(), section);

    Scene& scene = state.scene;
    if (document.all("gizmo").size() != scene.gizmos.size())
        failAt(origin, "the save is damaged: its lists of gizmos differ");
    for (std::size_t i = 0; i < scene.gizmos.size(); ++i) {
        AnyGizmo& gizmo = scene.gizmos[i];
        readInto<Gizmo>(*gizmo, memoryOf(gizmo.kind()), document.all("gizmo")[i], {"tiles"});
        if (TileGizmo* lying = gizmo.onTiles())
            lying->tiles = tilesOf(document.all("gizmo")[i]);
        gizmo->layOut();
        if (gizmo->id >= state.nextGizmoId || (i > 0 && gizmo->id <= scene.gizmos[i - 1]->id))
            failAt(origin, "the save is damaged: its gizmos are out of order");
    }
    state.openedRules = scene.rules;
}

/// The world comes first, so that the other settings speak of places in the new one.
void applySettings(Snapshot& snapshot, std::span<const std::string> settings, const std::string& origin) {
    State& state = snapshot.state;
    Scene& scene = state.scene;
    const auto setAll = [&](Scene& target, bool ofWorld) {
        for (const std::string& setting : settings)
            if (const Entry entry = settingOf(setting); entry.key.starts_with("world.") == ofWorld)
                applySetting(target, entry);
    };
    Scene bare{.world = scene.world};
    setAll(bare, true);
    if (bare.world != scene.world) {
        state = resized(state, bare.world);
        state.survey = surveyOf(scene.world, snapshot.particles);
    }
    const Scene before = scene;
    setAll(scene, false);
    locating(origin, "", [&] {
        requireSound(scene.rules);
        requireRoomOnTerrain(scene.terrain, scene.world);
    });
    for (std::size_t i = 0; i < scene.gizmos.size(); ++i) {
        Gizmo& gizmo = *scene.gizmos[i];
        if (gizmo.position() != before.gizmos[i]->position())
            gizmo.moveTo(gizmo.home = scene.world.wrap(gizmo.position()));
        gizmo.layOut();
        locating(origin, "", [&] { requireSound(scene, scene.gizmos[i], before.gizmos[i]->name); });
    }
    scene.origin = std::make_shared<const Origin>(Origin{origin, {settings.begin(), settings.end()}});
    state.openedRules = scene.rules;
}

/// Each of a particle's 32-bit words becomes a column of its own, which compresses far better than rows.
void transposeWords(const void* from, void* to, std::size_t count, bool intoColumns) {
    constexpr std::size_t word = 4;
    for (std::size_t row = 0; row < count; ++row)
        for (std::size_t column = 0; column < sizeof(SavedParticle) / word; ++column) {
            const std::size_t inRows = row * sizeof(SavedParticle) + column * word;
            const std::size_t inColumns = (column * count + row) * word;
            std::memcpy(static_cast<char*>(to) + (intoColumns ? inColumns : inRows),
                        static_cast<const char*>(from) + (intoColumns ? inRows : inColumns), word);
        }
}

} // namespace

void requireEffectOnSave(std::string_view key, std::string_view save) {
    const std::string path = lowerCase(trimmed(key.substr(0, key.find('='))));
    if (path.starts_with("fill."))
        failAt(save,
               fmt::format("{} cannot take effect on a save, whose particles are already placed. Change it in "
                           "the scene, which --out scene.toml writes",
                           path));
    if (path.starts_with("map.") || path.starts_with("region."))
        failAt(save, fmt::format("{} cannot take effect on a save, whose tiles are already laid. Change it in "
                                 "the scene, which --out scene.toml writes",
                                 path));
    if (path.starts_with("defaults."))
        failAt(save,
               fmt::format("{} cannot take effect on a save, whose gizmos are already placed. Name the gizmo, "
                           "as in gizmo.0.{}",
                           path, path.substr(path.rfind('.') + 1)));
}

std::string encodeSaveContent(const Snapshot& snapshot) {
    SavedFills fills;
    std::string content;
    appendBlock(content, sceneText(snapshot.state.scene, std::bind_front(&SavedFills::add, &fills), true));
    appendBlock(content, stateText(snapshot.state));
    std::vector<SavedParticle> particles;
    particles.reserve(snapshot.particles.size());
    for (const Particle& particle : snapshot.particles)
        particles.push_back({particle.place, particle.body()});
    const std::string_view rows = rawBytes(particles);
    appendBlock(content, rows);
    transposeWords(rows.data(), content.data() + content.size() - rows.size(), particles.size(), true);
    fills.appendTo(content);
    return content;
}

Snapshot decodeSaveContent(std::string_view content, const std::string& origin,
                           std::span<const std::string> settings) {
    for (const std::string& setting : settings)
        requireEffectOnSave(setting, origin);
    Blocks blocks(content, origin);
    const std::string_view scene = blocks.next();
    const std::string_view rest = blocks.next();
    const std::string_view columns = blocks.next();

    Snapshot snapshot;
    State& state = snapshot.state;
    state.scene = readScene(scene, origin, {}, SavedFills::read(blocks));
    readState(state, rest, origin);
    for (AnyGizmo& gizmo : state.scene.gizmos)
        gizmo->moveTo(state.scene.world.wrap(gizmo->position()));

    const std::size_t count = columns.size() / sizeof(SavedParticle);
    blocks.require(columns.size() % sizeof(SavedParticle) == 0 && count <= mostParticles &&
                       count == totalOf(state.created) - totalOf(state.removed),
                   "its count of particles is wrong");
    std::vector<SavedParticle> saved(count);
    transposeWords(columns.data(), saved.data(), count, false);
    snapshot.particles.reserve(count);
    const PolarityTable& table = state.scene.rules.polarities;
    for (const auto& [place, body] : saved) {
        Particle& particle = snapshot.particles.emplace_back(Particle::of({place.x & ~1U, place.y}, body));
        if ((place.x & 1U) != 0) // as format 1 marks a negative particle
            particle.polarity = static_cast<Polarity>(1);
        const auto sane = [](float speed) { return std::abs(speed) <= largestSpeed; };
        blocks.require(!shared::isDeleted(particle.place) && particle.id < state.nextParticleId &&
                           sane(particle.velocity.x) && sane(particle.velocity.y) &&
                           indexOf(particle.polarity) < table.size(),
                       "it holds an impossible particle");
        ++state.census[particle.polarity];
    }
    if (state.accounts.empty()) // format 1 has none
        for (const Polarity polarity : table.all())
            state.accounts.push_back({{{std::string(causes::earlier.name), state.census[polarity]}}, {}});
    blocks.require(state.accounts.size() == table.size(), "its lists of polarities differ");
    if (!settings.empty())
        applySettings(snapshot, settings, origin);
    return snapshot;
}

} // namespace manafield
