#include "sim/edits.hpp"

#include "core/errors.hpp"
#include "core/text.hpp"
#include "sim/succession.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

Edit perform(State& state, const SetRule& edit) {
    const Parameter<Rules>& rule = parameterOf("the ruleset", {ruleParameters()}, edit.key);
    SetRule back{edit.key, rule.read(state.scene.rules)};
    Rules changed = state.scene.rules;
    rule.write(changed, rule.accept(edit.value));
    requireSound(changed);
    state.scene.rules = std::move(changed);
    return back;
}

Edit perform(State& state, const SetRules& edit) {
    if (edit.rules.polarities.size() != state.scene.rules.polarities.size())
        throw InputError("the polarities have changed meanwhile");
    requireSound(edit.rules);
    SetRules back{state.scene.rules};
    useRules(state.scene, edit.rules, inPlace(edit.rules.polarities));
    return back;
}

Edit perform(State& state, const AddGizmo& edit) {
    requireSound(state.scene, edit.gizmo, "");
    admit(state, edit.gizmo);
    return RemoveGizmos{{state.scene.gizmos.back()->id}};
}

Edit perform(State& state, const RemoveGizmos& edit) {
    std::vector<std::uint64_t> ids = edit.ids;
    std::sort(ids.begin(), ids.end());
    std::vector<AnyGizmo>& gizmos = state.scene.gizmos;
    const auto first = std::partition_point(gizmos.begin(), gizmos.end(), [&](const AnyGizmo& gizmo) {
        return ids.empty() || gizmo->id < ids.front();
    });
    const auto end = std::partition_point(first, gizmos.end(),
                                          [&](const AnyGizmo& gizmo) { return gizmo->id <= ids.back(); });
    const auto doomed = std::stable_partition(first, end, [&](const AnyGizmo& gizmo) {
        return !std::binary_search(ids.begin(), ids.end(), gizmo->id);
    });
    ReturnGizmos back{{std::make_move_iterator(doomed), std::make_move_iterator(end)}};
    gizmos.erase(doomed, end);
    return back;
}

Edit perform(State& state, const ReturnGizmos& edit) {
    std::vector<AnyGizmo>& gizmos = state.scene.gizmos;
    RemoveGizmos back;
    for (const AnyGizmo& gizmo : edit.gizmos) {
        gizmos.push_back(gizmo);
        back.ids.push_back(gizmo->id);
    }
    std::sort(gizmos.begin(), gizmos.end(), [](const AnyGizmo& a, const AnyGizmo& b) { return a->id < b->id; });
    return back;
}

Edit perform(State& state, const MoveGizmo& edit) {
    AnyGizmo& gizmo = state.scene.at(edit.id);
    requireCoordinates(edit.to.x, edit.to.y);
    MoveGizmo back{edit.id, gizmo->position(), gizmo->home};
    gizmo->moveTo(state.scene.world.wrap(edit.to));
    gizmo->home = state.scene.world.wrap(edit.home);
    return back;
}

Edit perform(State& state, const SetGizmo& edit) {
    AnyGizmo& gizmo = state.scene.at(edit.id);
    const Parameter<Gizmo>& parameter = gizmo.kind().parameter(edit.key);
    AnyGizmo changed = gizmo;
    parameter.write(*changed, parameter.accept(edit.value));
    if (isFor<&Gizmo::name>(parameter))
        changed->name = trimmed(changed->name);
    spellPolarities<Gizmo>(gizmo.kind().parameters, *changed, state.scene.rules.polarities);
    requireSound(state.scene, changed, std::as_const(gizmo)->name);
    if (changed->position() != gizmo->position())
        return perform(state, MoveGizmo{edit.id, changed->position()});
    changed->layOut();
    std::swap(gizmo, changed);
    return SetGizmo{edit.id, edit.key, parameter.read(*changed)};
}

Edit perform(State& state, const SetDefault& edit) {
    const auto& parameter = parameterOf<Gizmo>(edit.kind->name, {edit.kind->parameters}, edit.key);
    Value value = parameter.accept(edit.value);
    if (parameter.namesPolarity)
        value = state.scene.rules.polarities.spelled(std::get<std::string>(value), parameter);
    AnyGizmo& pattern = state.scene.patternOf(*edit.kind);
    SetDefault back{edit.kind, edit.key, parameter.read(*pattern)};
    parameter.write(*pattern, value);
    return back;
}

Edit perform(State& state, const SetFills& edit) {
    requireRoom(Scene{.fills = edit.fills}.particlesAtStart());
    return SetFills{std::exchange(state.scene.fills, edit.fills)};
}

Edit perform(State& state, const SetWalls& edit) {
    const TileGrid grid(state.scene.world);
    Walls& walls = state.scene.walls;
    const std::vector<Tile> knockedDown = walls.knockedDown;
    SetWalls back{walls.set(grid, edit.tiles, edit.blocked), !edit.blocked};
    std::copy_if(knockedDown.begin(), knockedDown.end(), std::back_inserter(back.knockedDown),
                 [&](Tile tile) { return walls.blocks(grid, tile); });
    for (const Tile tile : edit.knockedDown) // unless a gizmo has knocked it down again since
        if (std::find(back.tiles.begin(), back.tiles.end(), tile) != back.tiles.end())
            walls.knockedDown.push_back(tile);
    return back;
}

Edit perform(State& state, const SetTerrain& edit) {
    if (const auto tiles = edit.terrain.tiles(); tiles && tiles->size() != TileGrid(state.scene.world).total())
        throw InputError("the world has changed its size meanwhile");
    requireRoomOnTerrain(edit.terrain, state.scene.world);
    return SetTerrain{std::exchange(state.scene.terrain, edit.terrain)};
}

Edit perform(State& state, const PaintTerrain& edit) {
    const TileGrid grid(state.scene.world);
    Terrain painted = state.scene.terrain;
    std::vector<TerrainId> tiles = painted.draft(grid);
    PaintTerrain back;
    for (const auto& [tile, id] : edit.tiles) {
        if (id > painted.kinds().size())
            throw InputError("that terrain has been removed meanwhile");
        if (!grid.beyond(tile))
            back.tiles.emplace_back(tile, std::exchange(tiles[grid.indexOf(grid.wrap(tile))], id));
    }
    std::reverse(back.tiles.begin(), back.tiles.end()); // a tile may come twice
    painted.setTiles(std::move(tiles));
    perform(state, SetTerrain{std::move(painted)});
    return back;
}

Edit perform(State& state, const UseSolver& edit) {
    return UseSolver{std::exchange(state.wantedSolver, edit.solver)};
}

} // namespace

Edit applyEdit(State& state, const Edit& edit) {
    return std::visit([&](const auto& kind) { return perform(state, kind); }, edit);
}

void requireSound(const Scene& scene, const AnyGizmo& gizmo, std::string_view oldName) {
    requireValid<Gizmo>(commonGizmoParameters(), *gizmo);
    requireValid<Gizmo>(gizmo.kind().parameters, *gizmo);
    if (gizmo->stop < gizmo->start)
        throw InputError("a gizmo cannot stop before it starts");
    if (gizmo->name.empty() || lowerCase(gizmo->name) == lowerCase(oldName))
        return;
    requirePlainText("a gizmo's name", gizmo->name);
    for (const AnyGizmo& other : scene.gizmos)
        if (&other != &gizmo && other->name.size() == gizmo->name.size() &&
            lowerCase(other->name) == lowerCase(gizmo->name))
            throw InputError(fmt::format("another gizmo is named '{}'", gizmo->name));
}

void admit(State& state, AnyGizmo gizmo) {
    if (state.scene.gizmos.size() >= mostGizmos)
        throw InputError(fmt::format("a scene holds at most {} gizmos", withSeparators(mostGizmos)));
    requireSound(state.scene, gizmo, gizmo->name);
    spellPolarities<Gizmo>(gizmo.kind().parameters, *gizmo, state.scene.rules.polarities);
    gizmo->id = state.nextGizmoId++;
    gizmo->home = state.scene.world.wrap(gizmo->position());
    gizmo->moveTo(gizmo->home);
    gizmo->layOut();
    state.scene.gizmos.push_back(std::move(gizmo));
}

} // namespace manafield
