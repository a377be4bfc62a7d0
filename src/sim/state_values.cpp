#include "sim/state_values.hpp"

#include "sim/hash.hpp"

namespace manafield {

namespace {

template <int Axis>
Parameter<Gizmo> homeAlong(std::string_view key) {
    return {{.key = key},
            [](const Gizmo& gizmo) { return Value(gizmo.home[Axis]); },
            [](Gizmo& gizmo, const Value& value) { gizmo.home[Axis] = std::get<double>(value); }};
}

void addTiles(Hash& hash, std::span<const Tile> tiles) {
    for (const Tile tile : tiles)
        hash.add(std::bit_cast<std::uint64_t>(tile));
    hash.add(std::uint64_t{tiles.size()});
}

void addScene(Hash& hash, const Scene& scene) {
    hash.add(scene.seed).add(worldParameters(), scene.world).add(ruleParameters(), scene.rules);
    const PolarityTable& table = scene.rules.polarities;
    for (const Polarity own : table.all()) {
        hash.add(table[own].name).add(table[own].lifetime).add(table.nameOf(table[own].becomes));
        for (const Polarity other : table.all())
            hash.add(table[own].push[other])
                .add(table[own].meets[other] ? table.nameOf(*table[own].meets[other]) : "");
    }
    for (const GizmoKind& kind : gizmoKinds())
        hash.add<Gizmo>(kind.parameters, *scene.newGizmo(kind, {0, 0}));
    for (const TerrainKind& kind : scene.terrain.kinds()) {
        hash.add(kind.name).add(kind.recovery).add(kind.flow);
        for (const Polarity polarity : table.all())
            hash.add(kind.level[polarity]);
    }
    for (const auto& [region, id] : scene.terrain.regions(TileGrid(scene.world)))
        hash.add(tileRectParameters(), region).add(std::uint64_t{id});
    for (const TileRect& wall : scene.walls.rects(TileGrid(scene.world)))
        hash.add(tileRectParameters(), wall);
    addTiles(hash, scene.walls.knockedDown);
    for (const Fill& fill : scene.fills) // all that a plan asks of them
        hash.add(std::uint64_t{fill.size()}).add(fill.random() ? 1.0 : 0.0);
    for (const AnyGizmo& gizmo : scene.gizmos) {
        hash.add(gizmo.kind().name);
        hash.add<Gizmo>(gizmo.kind().allParameters(), *gizmo).add<Gizmo>(memoryOf(gizmo.kind()), *gizmo);
        addTiles(hash, gizmo.tiles());
    }
}

} // namespace

Parameters<State> stateParameters() {
    static const auto table = std::to_array<Parameter<State>>({
        member<&State::step>({.key = "step", .valid = anyTotal}),
        member<&State::time>({.key = "time", .valid = {0, 1e20}}),
        member<&State::nextParticleId>({.key = "next_particle", .valid = anyTotal}),
        member<&State::nextGizmoId>({.key = "next_gizmo", .valid = anyTotal}),
        member<&State::regrowthCredit>(creditInfo),
        member<&State::unspentSeconds>({.key = "unspent_seconds", .valid = anyCoordinate}),
        member<&State::wantedSolver>({.key = "solver", .choices = solverNames}),
        member<&State::created>({.key = "created", .valid = anyTotal}),
        member<&State::removed>({.key = "removed", .valid = anyTotal}),
    });
    return table;
}

Parameters<Account> accountParameters() {
    static const auto table = std::to_array<Parameter<Account>>({
        member<&Account::entered>({.key = "entered", .valid = anyTotal}),
        member<&Account::left>({.key = "left", .valid = anyTotal}),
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

std::vector<Parameter<Gizmo>> memoryOf(const GizmoKind& kind) {
    std::vector<Parameter<Gizmo>> table{member<&Gizmo::id>({.key = "id", .valid = anyTotal}),
                                        homeAlong<0>("home_x"), homeAlong<1>("home_y")};
    table.insert(table.end(), kind.live.begin(), kind.live.end());
    return table;
}

std::uint64_t Snapshot::hash() const {
    Hash hash;
    addScene(hash, state.scene);
    hash.add(stateParameters(), state).add(surveyParameters(), state.survey);
    hash.add(errorRecordParameters(), state.errors);
    // A sum of separate hashes, each with its slot, is several times quicker than one chain through them all.
    std::uint64_t sum = 0;
    for (std::uint64_t slot = 0; slot < particles.size(); ++slot) {
        Hash one;
        one.add(slot);
        one.add(std::bit_cast<std::uint64_t>(particles[slot].place));
        for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 2>>(particles[slot].body()))
            one.add(word);
        sum += one.bits();
    }
    return hash.add(sum).bits();
}

} // namespace manafield
