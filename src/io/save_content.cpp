// The inside of a save: blocks of the scene, the rest of the state, the particles and the fills' files.
#include "io/save.hpp"
#include "io/save_fills.hpp"
#include "io/scene_keys.hpp"
#include "io/scene_reader.hpp"
#include "io/scene_writer.hpp"
#include "io/sections.hpp"
#include "sim/commands.hpp"
#include "sim/resize.hpp"
#include "sim/state_values.hpp"

#include <fmt/format.h>

#include <cstring>

namespace manafield {

namespace {

constexpr std::array<Table, 5> stateTables{
    {{"survey"}, {"errors"}, {"created"}, {"removed"}, {"gizmo", Table::Form::list, mostGizmos}}};
constexpr ParameterInfo totalInfo{.key = "a total", .valid = anyTotal, .type = ValueType::whole};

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
    std::string text = linesOf(stateParameters(), state) + tilesLine(state.breaches) +
                       headed("[survey]", linesOf(surveyParameters(), state.survey)) +
                       headed("[errors]", linesOf(errorRecordParameters(), state.errors));
    for (const auto& [name, ledger] : {std::pair{"created", &state.created}, {"removed", &state.removed}}) {
        text += fmt::format("[{}]\n", name);
        for (const auto& [cause, count] : *ledger)
            text += fmt::format("{} = {}\n", tomlText(cause), count);
    }
    for (const AnyGizmo& gizmo : state.scene.gizmos)
        text += headed("[[gizmo]]", linesOf<Gizmo>(memoryOf(gizmo.kind()), *gizmo) + tilesLine(gizmo->tiles));
    return text;
}

void readState(State& state, std::string_view text, const std::string& origin) {
    const Document document(text, origin, stateTables);
    readInto(state, stateParameters(), document.top(), {"tiles"});
    state.breaches = tilesOf(document.top());
    readInto(state.survey, surveyParameters(), document.single("survey"));
    readInto(state.errors, errorRecordParameters(), document.single("errors"));
    for (const auto& [name, ledger] : {std::pair{"created", &state.created}, {"removed", &state.removed}})
        for (const Entry& entry : document.single(name).entries)
            (*ledger)[entry.key] =
                static_cast<std::uint64_t>(numberOf(document.single(name), entry, totalInfo));

    Scene& scene = state.scene;
    if (document.all("gizmo").size() != scene.gizmos.size())
        failAt(origin, "the save is damaged: its lists of gizmos differ");
    for (std::size_t i = 0; i < scene.gizmos.size(); ++i) {
        AnyGizmo& gizmo = scene.gizmos[i];
        readInto<Gizmo>(*gizmo, memoryOf(gizmo.kind()), document.all("gizmo")[i], {"tiles"});
        gizmo->tiles = tilesOf(document.all("gizmo")[i]);
        gizmo->layOut();
        if (gizmo->id >= state.nextGizmoId || (i > 0 && gizmo->id <= scene.gizmos[i - 1]->id))
            failAt(origin, "the save is damaged: its gizmos are out of order");
    }
    state.openedRules = scene.rules;
}

/// The world comes first, so that the other settings speak of places in the new one.
void applySettings(Snapshot& snapshot, std::span<const std::string> settings, const std::string& origin) {
    State& state = snapshot.state;
    if (const Torus world = withSettings(state.scene, settings, true).world; world != state.scene.world) {
        state = resized(state, world);
        state.survey = surveyOf(world, snapshot.particles);
    }
    const State before = state;
    state.scene = withSettings(before.scene, settings, true);
    readState(state, stateText(before), origin);
    Scene& scene = state.scene;
    for (std::size_t i = 0; i < scene.gizmos.size(); ++i)
        if (Gizmo& gizmo = *scene.gizmos[i]; gizmo.position() != before.scene.gizmos[i]->position()) {
            gizmo.home = scene.world.wrap(gizmo.position());
            gizmo.moveTo(gizmo.home);
        }
    const TileGrid grid(scene.world);
    std::erase_if(state.breaches, [&](Tile tile) { return scene.walls.blocks(grid, tile); });
}

/// Each of a particle's 32-bit words becomes a column of its own, which compresses far better than rows.
void transposeWords(const void* from, void* to, std::size_t count, bool intoColumns) {
    constexpr std::size_t word = 4;
    for (std::size_t row = 0; row < count; ++row)
        for (std::size_t column = 0; column < sizeof(Particle) / word; ++column) {
            const std::size_t inRows = row * sizeof(Particle) + column * word;
            const std::size_t inColumns = (column * count + row) * word;
            std::memcpy(static_cast<char*>(to) + (intoColumns ? inColumns : inRows),
                        static_cast<const char*>(from) + (intoColumns ? inRows : inColumns), word);
        }
}

} // namespace

std::string encodeSaveContent(const Snapshot& snapshot) {
    SavedFills fills;
    std::string content;
    appendBlock(content, sceneText(snapshot.state.scene, std::bind_front(&SavedFills::add, &fills), true));
    appendBlock(content, stateText(snapshot.state));
    const std::vector<Particle>& particles = snapshot.particles;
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

    const std::size_t count = columns.size() / sizeof(Particle);
    blocks.require(columns.size() % sizeof(Particle) == 0 && count <= mostParticles &&
                       count == totalOf(state.created) - totalOf(state.removed),
                   "its count of particles is wrong");
    snapshot.particles.resize(count);
    transposeWords(columns.data(), snapshot.particles.data(), count, false);
    for (const Particle& particle : snapshot.particles) {
        const auto sane = [](float speed) { return std::abs(speed) <= largestSpeed; };
        blocks.require(!shared::isDeleted(particle.place) && particle.id < state.nextParticleId &&
                           sane(particle.velocity.x) && sane(particle.velocity.y),
                       "it holds an impossible particle");
        state.census.count(particle.place);
    }
    if (!settings.empty())
        applySettings(snapshot, settings, origin);
    return snapshot;
}

} // namespace manafield
