#include "sim/edits.hpp"

#include "core/errors.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

void requireFreeName(const Scene& scene, const std::string& name) {
    requirePlainText("a gizmo's name", name);
    if (scene.find(name))
        throw InputError(fmt::format("another gizmo is named '{}'", name));
}

void requireSound(const AnyGizmo& gizmo) {
    requireValid<Gizmo>(gizmo.kind().allParameters(), *gizmo);
    if (gizmo->stop < gizmo->start)
        throw InputError("a gizmo cannot stop before it starts");
}

Edit perform(State& state, const SetRule& edit) {
    const Parameter<Rules>& rule = parameterOf("the ruleset", {ruleParameters()}, edit.key);
    rule.require(edit.value);
    SetRule back{edit.key, rule.get(state.scene.rules)};
    rule.set(state.scene.rules, edit.value);
    return back;
}

Edit perform(State& state, const AddGizmo& edit) {
    requireFreeName(state.scene, edit.gizmo->name);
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
    const Parameter<Gizmo>& parameter =
        parameterOf<Gizmo>(gizmo.kind().name, {commonGizmoParameters(), gizmo.kind().parameters}, edit.key);
    AnyGizmo changed = gizmo;
    changed.set(parameter.key, edit.value);
    requireSound(changed);
    if (changed->position() != gizmo->position())
        return perform(state, MoveGizmo{edit.id, changed->position()});
    changed->layOut();
    std::swap(gizmo, changed);
    return SetGizmo{edit.id, edit.key, parameter.get(*changed)};
}

Edit perform(State& state, const RenameGizmo& edit) {
    AnyGizmo& gizmo = state.scene.at(edit.id);
    if (lowerCase(edit.name) != lowerCase(gizmo->name))
        requireFreeName(state.scene, edit.name);
    return RenameGizmo{edit.id, std::exchange(gizmo->name, edit.name)};
}

Edit perform(State& state, const SetDefault& edit) {
    const auto& parameter = parameterOf<Gizmo>(edit.kind->name, {edit.kind->parameters}, edit.key);
    parameter.require(edit.value);
    AnyGizmo& pattern = state.scene.patternOf(*edit.kind);
    SetDefault back{edit.kind, edit.key, parameter.get(*pattern)};
    parameter.set(*pattern, edit.value);
    return back;
}

Edit perform(State& state, const SetFills& edit) {
    requireRoom(Scene{.fills = edit.fills}.particlesAtStart());
    return SetFills{std::exchange(state.scene.fills, edit.fills)};
}

Edit perform(State& state, const SetWalls& edit) {
    const TileGrid grid(state.scene.world);
    SetWalls back{state.scene.walls.set(grid, edit.tiles, edit.blocked), !edit.blocked};
    std::erase_if(state.breaches, [&](Tile tile) {
        const bool mended = state.scene.walls.blocks(grid, tile);
        if (mended)
            back.breaches.push_back(tile);
        return mended;
    });
    for (const Tile tile : edit.breaches)
        if (std::find(back.tiles.begin(), back.tiles.end(), tile) !=
            back.tiles.end()) // unless it was shot away again
            state.breaches.push_back(tile);
    return back;
}

Edit perform(State& state, const UseSolver& edit) {
    return UseSolver{std::exchange(state.wantedSolver, edit.solver)};
}

} // namespace

Edit applyEdit(State& state, const Edit& edit) {
    return std::visit([&](const auto& kind) { return perform(state, kind); }, edit);
}

void admit(State& state, AnyGizmo gizmo) {
    if (state.scene.gizmos.size() >= mostGizmos)
        throw InputError(fmt::format("a scene holds at most {} gizmos", withSeparators(mostGizmos)));
    requireSound(gizmo);
    gizmo->id = state.nextGizmoId++;
    gizmo->home = state.scene.world.wrap(gizmo->position());
    gizmo->moveTo(gizmo->home);
    gizmo->layOut();
    state.scene.gizmos.push_back(std::move(gizmo));
}

} // namespace manafield
