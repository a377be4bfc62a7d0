// The calls on gizmos.
#include "api/boundary.hpp"

#include <fmt/format.h>

using namespace manafield;
using namespace manafield::api;

namespace {

const char* numericKey(const AnyGizmo& gizmo, const char* key) {
    const Parameter<Gizmo>& parameter = gizmo.kind().parameterOrLiveValue(given(key));
    if (!parameter.numeric())
        throw InputError(
            fmt::format("a gizmo's {} is {}. Use mf_set_gizmo_text and mf_get_gizmo_text", parameter.key,
                        parameter.namesPolarity ? "a name, such as \"positive\"" : "not a number"));
    return key;
}

} // namespace

mf_status mf_add_gizmo(mf_sim* sim, const char* kind, double x, double y, uint64_t* id) {
    return guarded(sim, [&](Simulation& simulation) {
        const Scene& scene = simulation.state().scene;
        simulation.apply(AddGizmo{scene.newGizmo(gizmoKind(given(kind)), {x, y})});
        if (id)
            *id = scene.gizmos.back()->id;
    });
}

mf_status mf_find_gizmo(mf_sim* sim, const char* name, uint64_t* id) {
    return guarded(sim, [&](const Simulation& simulation) {
        const AnyGizmo* gizmo = simulation.state().scene.find(std::string_view(given(name)));
        if (!gizmo)
            throw InputError(fmt::format("there is no gizmo named '{}'", name));
        *given(id) = (*gizmo)->id;
    });
}

mf_status mf_move_gizmo(mf_sim* sim, uint64_t id, double x, double y) {
    return guarded(sim, [&](Simulation& simulation) { simulation.apply(MoveGizmo{id, {x, y}}); });
}

mf_status mf_set_gizmo(mf_sim* sim, uint64_t id, const char* key, double value) {
    return guarded(sim, [&](Simulation& simulation) {
        simulation.apply(SetGizmo{id, numericKey(simulation.state().scene.at(id), key), value});
    });
}

mf_status mf_get_gizmo(mf_sim* sim, uint64_t id, const char* key, double* value) {
    return guarded(sim, [&](const Simulation& simulation) {
        const AnyGizmo& gizmo = simulation.state().scene.at(id);
        *given(value) = gizmo.get(numericKey(gizmo, key));
    });
}

mf_status mf_set_gizmo_text(mf_sim* sim, uint64_t id, const char* key, const char* text) {
    return guarded(sim, [&](Simulation& simulation) {
        simulation.apply(SetGizmo{id, given(key), given(text)});
    });
}

mf_status mf_get_gizmo_text(mf_sim* sim, uint64_t id, const char* key, const char** text) {
    return guarded(sim, [&](const Simulation& simulation) {
        const AnyGizmo& gizmo = simulation.state().scene.at(id);
        const Parameter<Gizmo>& parameter = gizmo.kind().parameterOrLiveValue(given(key));
        sim->text = parameter.textOf(parameter.read(*gizmo));
        *given(text) = sim->text.c_str();
    });
}

mf_status mf_remove_gizmo(mf_sim* sim, uint64_t id) {
    return guarded(sim, [&](Simulation& simulation) {
        simulation.apply(RemoveGizmos{{simulation.state().scene.at(id)->id}});
    });
}

mf_status mf_read_gizmos(mf_sim* sim, mf_gizmo* gizmos, size_t capacity, size_t* count) {
    return guarded(sim, [&](const Simulation& simulation) {
        const std::vector<AnyGizmo>& all = simulation.state().scene.gizmos;
        const std::span<mf_gizmo> room = given(gizmos, std::min(capacity, all.size()));
        *given(count) = room.size();
        for (std::size_t i = 0; i < room.size(); ++i)
            room[i] = {all[i]->id, all[i].kind().name.data(), all[i]->name.c_str(), all[i]->x, all[i]->y};
    });
}
