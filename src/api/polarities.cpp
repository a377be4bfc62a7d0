// The calls on the table of polarities, and on the ruleset as a whole.
#include "api/boundary.hpp"
#include "io/ruleset_text.hpp"
#include "io/scene_reader.hpp"

using namespace manafield;
using namespace manafield::api;

mf_status mf_read_polarities(mf_sim* sim, mf_polarity_info* polarities, size_t capacity, size_t* count) {
    return guarded(sim, [&](const Simulation& simulation) {
        const PolarityTable& table = simulation.state().scene.rules.polarities;
        const std::span<mf_polarity_info> room = given(polarities, std::min(capacity, table.size()));
        *given(count) = room.size();
        for (const Polarity polarity : firstPolarities(room.size())) {
            const PolarityRow& row = table[polarity];
            room[indexOf(polarity)] = {row.name.c_str(), row.number,   row.colour.r,
                                       row.colour.g,     row.colour.b, simulation.state().census[polarity]};
        }
    });
}

mf_status mf_find_polarity(mf_sim* sim, const char* name, int32_t* number) {
    return guarded(sim, [&](const Simulation& simulation) {
        const PolarityTable& table = simulation.state().scene.rules.polarities;
        if (*given(name) == 0)
            throw InputError("the polarity's name is empty");
        *given(number) = table[table.named(name)].number;
    });
}

mf_status mf_add_polarity(mf_sim* sim, const char* name, int32_t* number) {
    return guarded(sim, [&](Simulation& simulation) {
        simulation.apply(UseRuleset::adding(simulation.state().scene, given(name)));
        const PolarityTable& table = simulation.state().scene.rules.polarities;
        if (number)
            *number = table[table.all().back()].number;
    });
}

mf_status mf_remove_polarity(mf_sim* sim, int32_t number) {
    return guarded(sim, [&](Simulation& simulation) {
        if (number == MF_ALL)
            throw InputError("a scene needs at least one polarity");
        simulation.apply(UseRuleset::removing(simulation.state().scene, polarityFrom(number, simulation)));
    });
}

mf_status mf_get_ruleset(mf_sim* sim, const char** toml) {
    return guarded(sim, [&](const Simulation& simulation) {
        sim->text = rulesetText(simulation.state().scene.rules, true);
        *given(toml) = sim->text.c_str();
    });
}

mf_status mf_set_ruleset(mf_sim* sim, const char* toml) {
    return guarded(sim, [&](Simulation& simulation) {
        const Scene& scene = simulation.state().scene;
        simulation.apply(UseRuleset::of(scene, readRuleset(given(toml), "ruleset", scene.rules)));
    });
}
