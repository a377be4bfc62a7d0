// The calls on a simulation as a whole.
#include "api/boundary.hpp"
#include "io/catalogue.hpp"
#include "io/save.hpp"
#include "io/scene_reader.hpp"
#include "sim/scene_keys.hpp"

using namespace manafield;
using namespace manafield::api;

namespace {

/// By mf_engine.
constexpr std::array<std::optional<EngineKind>, 4> engineKinds{EngineKind::cpu, EngineKind::gpu, std::nullopt,
                                                               EngineKind::reference};

template <class Open>
mf_status create(const mf_options* wanted, mf_sim** sim, mf_error* error, const Open& open) noexcept {
    const PlainArithmetic plain;
    try {
        *given(sim) = nullptr;
        const mf_options options = wanted ? *wanted : mf_options{};
        ParameterInfo{.key = "the engine", .valid = {0, engineKinds.size() - 1}, .type = ValueType::whole}
            .require(options.engine);
        ParameterInfo{.key = "threads", .valid = {0, 1024}, .type = ValueType::whole}.require(options.threads);
        std::vector<std::string> settings;
        for (const char* setting : given(options.settings, options.setting_count))
            settings.emplace_back(given(setting));
        *sim = new mf_sim{{open(settings), engineKinds.at(static_cast<std::size_t>(options.engine)),
                           static_cast<unsigned>(options.threads)}};
        return MF_OK;
    } catch (...) {
        return explain(error);
    }
}

} // namespace

const char* mf_version() {
    return MANAFIELD_VERSION;
}

mf_status mf_create(const char* scene, const mf_options* options, mf_sim** sim, mf_error* error) {
    return create(options, sim, error, [&](const auto& settings) { return openStart(given(scene), settings); });
}

mf_status mf_create_from_text(const char* toml, const mf_options* options, mf_sim** sim, mf_error* error) {
    return create(options, sim, error,
                  [&](const auto& settings) { return LoadScene{readScene(given(toml), "scene", settings)}; });
}

void mf_destroy(mf_sim* sim) {
    const PlainArithmetic plain;
    if (sim && !sim->host.stranded())
        delete sim;
}

const char* mf_last_error(const mf_sim* sim) {
    return sim ? sim->error.message : "the simulation is null";
}

mf_status mf_step(mf_sim* sim, uint64_t steps) {
    return guarded(sim, [&](Simulation& simulation) {
        ParameterInfo{.key = "steps", .valid = anyTotal}.require(static_cast<double>(steps));
        for (std::uint64_t step = 0; step < steps; ++step)
            simulation.step();
    });
}

mf_status mf_advance(mf_sim* sim, double seconds, uint64_t most_steps, uint64_t* steps) {
    return guarded(sim, [&](Simulation& simulation) {
        const std::uint64_t taken = simulation.advance(seconds, most_steps == 0 ? UINT64_MAX : most_steps);
        if (steps)
            *steps = taken;
    });
}

mf_status mf_get_leftover(mf_sim* sim, double* seconds) {
    return guarded(sim, [&](const Simulation& simulation) {
        *given(seconds) =
            std::clamp(simulation.state().unspentSeconds, 0.0, simulation.state().scene.rules.timestep);
    });
}

mf_status mf_get_info(mf_sim* sim, mf_info* info) {
    return guarded(sim, [&](const Simulation& simulation) {
        const State& state = simulation.state();
        const auto engine =
            std::find(engineKinds.begin(), engineKinds.end(), simulation.engine().kind()) - engineKinds.begin();
        const glm::ivec2 tiles = TileGrid(state.scene.world).count();
        *given(info) = {state.step,
                        state.time,
                        state.scene.world.width,
                        state.scene.world.height,
                        tiles.x,
                        tiles.y,
                        state.positives(),
                        state.negatives(),
                        state.scene.gizmos.size(),
                        static_cast<std::int32_t>(engine)};
    });
}

mf_status mf_set(mf_sim* sim, const char* key, const char* text) {
    return guarded(sim, [&](Simulation& simulation) {
        const Scene& scene = simulation.state().scene;
        const SceneKey found = SceneKey::find(scene, given(key));
        if (!found.command)
            throw InputError(std::string(key) + " cannot be set on a running simulation");
        simulation.apply(found.command(scene, found.parameter.accept(given(text))));
    });
}

mf_status mf_get(mf_sim* sim, const char* key, const char** text) {
    return guarded(sim, [&](const Simulation& simulation) {
        const Scene& scene = simulation.state().scene;
        const SceneKey found = SceneKey::find(scene, given(key));
        sim->text = found.parameter.textOf(found.read(scene));
        *given(text) = sim->text.c_str();
    });
}

mf_status mf_set_rule(mf_sim* sim, const char* key, double value) {
    return guarded(sim, [&](Simulation& simulation) { simulation.apply(SetRule{given(key), value}); });
}

mf_status mf_get_rule(mf_sim* sim, const char* key, double* value) {
    return guarded(sim, [&](const Simulation& simulation) {
        *given(value) =
            parameterOf("the ruleset", {ruleParameters()}, given(key)).get(simulation.state().scene.rules);
    });
}

mf_status mf_read_events(mf_sim* sim, mf_event* events, size_t capacity, size_t* count) {
    return guarded(sim, [&](Simulation& simulation) {
        const std::span<mf_event> room = given(events, capacity);
        *given(count) = 0;
        for (const Event& event : simulation.events().take(capacity))
            room[(*count)++] = {event.name.data(), event.step, event.gizmo.value_or(MF_NO_GIZMO),
                                event.at.x,        event.at.y, event.count,
                                event.polarity};
    });
}

mf_status mf_save(mf_sim* sim, const void** bytes, size_t* size) {
    return guarded(sim, [&](const Simulation& simulation) {
        sim->saved = encodeSave(simulation.snapshot());
        *given(bytes) = sim->saved.data();
        *given(size) = sim->saved.size();
    });
}

mf_status mf_restore(mf_sim* sim, const void* bytes, size_t size) {
    return guarded(sim, [&](Simulation& simulation) {
        const std::span<const char> save = given(static_cast<const char*>(bytes), size);
        const auto snapshot =
            std::make_shared<const Snapshot>(decodeSave({save.data(), size}, "the bytes to restore"));
        if (simulation.engine().failed())
            simulation.restoreOnCpu(*snapshot);
        simulation.apply(Restore{snapshot});
        simulation.events().take(); // they belong to the run that was left
    });
}

mf_status mf_hash(mf_sim* sim, uint64_t* hash) {
    return guarded(sim, [&](const Simulation& simulation) { *given(hash) = simulation.snapshot().hash(); });
}
