// The inside of a save: blocks of the scene, the rest of the state, the particles and the fills' pictures.
#include "io/save.hpp"
#include "io/scene_reader.hpp"
#include "io/scene_writer.hpp"
#include "io/sections.hpp"

#include <fmt/format.h>

#include <cstring>

namespace manafield {

namespace {

constexpr std::array<Table, 4> stateTables{
    {{"survey"}, {"created"}, {"removed"}, {"gizmo", Table::Form::list}}};
constexpr ParameterInfo totalInfo{.key = "a total", .valid = anyTotal, .type = ValueType::whole};

Parameters<State> stateParameters() {
    static const auto table = std::to_array<Parameter<State>>({
        member<&State::step>({.key = "step", .valid = anyTotal}),
        member<&State::time>({.key = "time", .valid = {0, 1e20}}),
        member<&State::nextParticleId>({.key = "next_particle", .valid = anyTotal}),
        member<&State::nextGizmoId>({.key = "next_gizmo", .valid = anyTotal}),
        member<&State::regrowthCredit>(creditInfo),
        member<&State::unspentSeconds>({.key = "unspent_seconds", .valid = anyCoordinate}),
        member<&State::wantedSolver>({.key = "solver", .choices = solverNames}),
    });
    return table;
}

Parameters<Survey> surveyParameters() {
    static const auto table = std::to_array<Parameter<Survey>>({
        member<&Survey::count>({.key = "count", .valid = anyCount}),
        member<&Survey::clumping>({.key = "clumping", .valid = {1e-9, largestValue}}),
        member<&Survey::latestClumping>({.key = "latest_clumping", .valid = {1e-9, largestValue}}),
    });
    return table;
}

/// What a running gizmo has beyond its entry in a scene.
std::vector<Parameter<Gizmo>> memoryOf(const GizmoKind& kind) {
    std::vector<Parameter<Gizmo>> table{member<&Gizmo::id>({.key = "id", .valid = anyTotal}),
                                        {{.key = "home_x"},
                                         [](const Gizmo& of) { return of.home.x; },
                                         [](Gizmo& of, double x) { of.home.x = x; }},
                                        {{.key = "home_y"},
                                         [](const Gizmo& of) { return of.home.y; },
                                         [](Gizmo& of, double y) { of.home.y = y; }}};
    table.insert(table.end(), kind.live.begin(), kind.live.end());
    return table;
}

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
                       headed("[survey]", linesOf(surveyParameters(), state.survey));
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

/// Particles stretch with a world whose size is overridden, so gizmos do too, unless they were put elsewhere.
void stretchGizmos(Scene& scene, const Scene& saved) {
    const Point factor = scene.world.size() / saved.world.size();
    for (std::size_t i = 0; i < scene.gizmos.size(); ++i) {
        Gizmo& gizmo = *scene.gizmos[i];
        const bool stayed = gizmo.position() == saved.gizmos[i]->position();
        gizmo.home = scene.world.wrap(stayed ? gizmo.home * factor : gizmo.position());
        gizmo.moveTo(gizmo.position() * (stayed ? factor : Point(1)));
    }
}

template <class Value>
std::string_view rawBytes(const Value* values, std::size_t count = 1) {
    return {reinterpret_cast<const char*>(values), count * sizeof(Value)};
}

void appendBlock(std::string& content, std::string_view block) {
    const std::uint64_t size = block.size();
    content.append(rawBytes(&size)).append(block);
}

class Blocks {
public:
    Blocks(std::string_view content, const std::string& origin) : rest_(content), origin_(origin) {}

    bool done() const { return rest_.empty(); }

    std::string_view next() {
        std::uint64_t size = 0;
        std::memcpy(&size, take(sizeof(size)).data(), sizeof(size));
        return take(size);
    }

    void require(bool sound, std::string_view what) const {
        if (!sound)
            failAt(origin_, fmt::format("the save is damaged: {}", what));
    }

private:
    std::string_view take(std::uint64_t size) {
        require(size <= rest_.size(), "a block is cut short");
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }

    std::string_view rest_;
    const std::string& origin_;
};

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

std::shared_ptr<const Stencil> nextStencil(Blocks& blocks) {
    const std::string path(blocks.next());
    requirePlainText("a picture's path", path);
    const std::string_view sizeBytes = blocks.next();
    const std::string_view pixels = blocks.next();
    glm::uvec2 size(0);
    blocks.require(sizeBytes.size() == sizeof(size), "a picture has no size");
    std::memcpy(&size.x, sizeBytes.data(), sizeof(size));
    blocks.require(pixels.size() == std::uint64_t{size.x} * size.y, "a picture is not of its size");
    return std::make_shared<const Stencil>(path, size, std::vector<std::uint8_t>(pixels.begin(), pixels.end()));
}

} // namespace

std::string encodeSaveContent(const Snapshot& snapshot) {
    std::vector<const Stencil*> stencils;
    const auto indexOf = [&](const Stencil& stencil) {
        const auto index = std::find(stencils.begin(), stencils.end(), &stencil) - stencils.begin();
        if (index == std::ssize(stencils))
            stencils.push_back(&stencil);
        return std::to_string(index);
    };
    std::string content;
    appendBlock(content, sceneText(snapshot.state.scene, indexOf, true));
    appendBlock(content, stateText(snapshot.state));
    const std::vector<Particle>& particles = snapshot.particles;
    const std::string_view rows = rawBytes(particles.data(), particles.size());
    appendBlock(content, rows);
    transposeWords(rows.data(), content.data() + content.size() - rows.size(), particles.size(), true);
    for (const Stencil* stencil : stencils) {
        const glm::uvec2 size = stencil->size();
        appendBlock(content, stencil->path());
        appendBlock(content, rawBytes(&size));
        appendBlock(content, rawBytes(stencil->brightness().data(), stencil->brightness().size()));
    }
    return content;
}

Snapshot decodeSaveContent(std::string_view content, const std::string& origin,
                           std::span<const std::string> settings) {
    Blocks blocks(content, origin);
    const std::string_view scene = blocks.next();
    const std::string_view rest = blocks.next();
    const std::string_view columns = blocks.next();
    std::map<std::string, std::shared_ptr<const Stencil>> stencils;
    while (!blocks.done())
        stencils.emplace(std::to_string(stencils.size()), nextStencil(blocks));

    Snapshot snapshot;
    State& state = snapshot.state;
    const auto source = [&](const std::string& index) {
        if (!stencils.contains(index))
            throw InputError("a save holds its own pictures, and this is not one of them");
        return stencils.at(index);
    };
    state.scene = readScene(scene, origin, settings, source);
    readState(state, rest, origin);
    if (!settings.empty())
        stretchGizmos(state.scene, readScene(scene, origin, {}, source));
    for (AnyGizmo& gizmo : state.scene.gizmos)
        gizmo->moveTo(state.scene.world.wrap(gizmo->position()));

    const std::size_t count = columns.size() / sizeof(Particle);
    blocks.require(columns.size() % sizeof(Particle) == 0 && count <= mostParticles &&
                       count == totalOf(state.created) - totalOf(state.removed),
                   "its count of particles is wrong");
    snapshot.particles.resize(count);
    transposeWords(columns.data(), snapshot.particles.data(), count, false);
    for (const Particle& particle : snapshot.particles) {
        const auto sane = [](float speed) { return std::abs(speed) <= 2 * largestValue; };
        blocks.require(!shared::isDeleted(particle.place) && particle.id < state.nextParticleId &&
                           sane(particle.velocity.x) && sane(particle.velocity.y),
                       "it holds an impossible particle");
        state.census.count(particle.place);
    }
    return snapshot;
}

} // namespace manafield
