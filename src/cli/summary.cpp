#include "cli/summary.hpp"

#include "platform/terminal.hpp"

#include <fmt/format.h>

namespace manafield::cli {

namespace {

Json valueJson(const ParameterInfo& parameter, const Value& value) {
    const auto* number = std::get_if<double>(&value);
    if (!number || parameter.type == ValueType::choice)
        return parameter.textOf(value);
    if (parameter.type == ValueType::toggle)
        return *number != 0;
    return parameter.type == ValueType::whole ? Json(static_cast<std::int64_t>(*number)) : Json(*number);
}

template <class Owner>
void addValues(Json& json, Parameters<Owner> table, const Owner& owner) {
    for (const Parameter<Owner>& parameter : table)
        if (const Value value = parameter.read(owner); value != Value("") && value != Value(TableOf<double>()))
            json[std::string(parameter.key)] = valueJson(parameter, value);
}

void addPolarities(Json& json, const State& state) {
    const PolarityTable& table = state.scene.rules.polarities;
    for (const Polarity polarity : table.all()) {
        const std::string& name = table[polarity].name;
        json["polarities"][name] = state.census[polarity];
        json["entered"][name] = state.accounts[indexOf(polarity)].entered;
        json["left"][name] = state.accounts[indexOf(polarity)].left;
    }
}

Json gizmoJson(const AnyGizmo& gizmo, const Torus& world) {
    Json json{{"id", gizmo->id}, {"kind", gizmo.kind().name}};
    addValues<Gizmo>(json, gizmo.kind().allParameters(), *gizmo);
    addValues<Gizmo>(json, gizmo.kind().live, *gizmo);
    for (const Tile offset : gizmo.tiles()) {
        const Tile tile = gizmo->tileAt(TileGrid(world), offset);
        json["tiles"].push_back({tile.x, tile.y});
    }
    return json;
}

} // namespace

Json summaryOf(const Simulation& simulation, double millisecondsPerStep) {
    const State& state = simulation.state();
    const bool measured = state.errors.error() && simulation.engine().kind() != EngineKind::reference;
    Json json{{"step", state.step},
              {"time", state.time},
              {"particles", state.census.total()},
              {"positive", state.positives()},
              {"negative", state.negatives()},
              {"engine", nameOf(simulation.engine().kind())},
              {"solver", nameOf(simulation.plan().solver)},
              {"plan", jsonOf(simulation.plan())},
              {"device", simulation.engine().device()},
              {"error", measured ? Json(state.errors.lately.error()) : Json()},
              {"allowed_error", measured ? Json(state.errors.allowed(state.scene.rules)) : Json()},
              {"ms_per_step", millisecondsPerStep},
              {"hash", fmt::format("{:016x}", simulation.snapshot().hash())},
              {"created", state.created},
              {"removed", state.removed},
              {"seed", state.scene.seed}};
    addPolarities(json, state);
    addValues(json["world"], worldParameters(), state.scene.world);
    addValues(json["rules"], ruleParameters(), state.scene.rules);
    json["wall_tiles"] = state.scene.walls.count();
    Json& terrains = json["terrain_tiles"] = Json::object();
    for (const TerrainKind& kind : state.scene.terrain.kinds())
        terrains[kind.name] = state.scene.terrain.countOf(state.scene.terrain.idOf(kind));
    Json& gizmos = json["gizmos"] = Json::array();
    for (const AnyGizmo& gizmo : state.scene.gizmos)
        gizmos.push_back(gizmoJson(gizmo, state.scene.world));
    return json;
}

Json jsonOf(const Plan& plan) {
    Json json{{"cells", {plan.grid.x, plan.grid.y}}};
    if (plan.solver != Solver::direct)
        json["cutoff"] = plan.cutoff;
    if (plan.solver == Solver::mesh)
        json["mesh"] = {plan.mesh.x, plan.mesh.y};
    return json;
}

void print(const Json& json) {
    fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

void warnOfSolver(const Simulation& simulation) {
    if (const auto notice = simulation.solverNotice())
        printMessage(*notice);
}

} // namespace manafield::cli
