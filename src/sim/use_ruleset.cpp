// The command that changes which polarities there are.
#include "sim/simulation.hpp"

namespace manafield {

UseRuleset UseRuleset::of(const Scene& scene, const Rules& rules) {
    const PolarityTable& from = scene.rules.polarities;
    const auto kept = [&](Polarity old) { return rules.polarities.find(from[old].name).has_value(); };
    return {rules, byName(from, rules.polarities), !std::all_of(from.all().begin(), from.all().end(), kept)};
}

UseRuleset UseRuleset::adding(const Scene& scene, std::string_view name) {
    UseRuleset command{scene.rules, inPlace(scene.rules.polarities)};
    command.rules.polarities.add(name);
    return command;
}

UseRuleset UseRuleset::removing(const Scene& scene, Polarity gone) {
    UseRuleset command{scene.rules, without(scene.rules.polarities, gone)};
    command.rules.polarities.remove(gone);
    return command;
}

void Simulation::execute(const UseRuleset& command) {
    requireSound(command.rules);
    const PolarityTable& table = command.rules.polarities;
    State state = state_;
    Census lost;
    for (const Polarity old : firstPolarities())
        lost[old] = command.successors[old] == Polarity::none ? state.census[old] : 0;
    state.noteRemoved(causes::ruleset, lost);
    useRules(state.scene, command.rules, command.successors);

    state.census = {};
    for (const auto accounts = std::exchange(state.accounts, std::vector<Account>(table.size()));
         const Polarity old : firstPolarities(accounts.size()))
        if (const Polarity next = command.successors[old]; next != Polarity::none) {
            state.accounts.at(indexOf(next)) += accounts[indexOf(old)];
            state.census[next] += state_.census[old];
        }

    std::vector<Particle> particles = engine_->particles();
    for (Particle& particle : particles)
        particle.polarity = command.successors[particle.polarity];
    std::erase_if(particles, [](const Particle& particle) { return particle.polarity == Polarity::none; });
    if (command.mixing) {
        // In turn, from a random start in each round, so that neither a lattice nor the engine's order shows.
        Turnover mixed;
        for (std::size_t slot = 0; slot < particles.size(); ++slot) {
            const std::uint64_t start = KeyedRandom(state.scene.seed).keyed(slot / table.size()).bits() >> 32U;
            const Polarity next = table.after(Polarity::first, start + slot);
            if (const Polarity old = std::exchange(particles[slot].polarity, next); old != next) {
                ++mixed.left[old];
                ++mixed.entered[next];
            }
        }
        state.noteTurnover(causes::ruleset, mixed);
        for (Fill& fill : state.scene.fills) {
            fill.polarity = polarity_words::mixed;
            if (fill.table) // its own column of polarities would win
                fill.table = std::make_shared<const ParticleTable>(
                    ParticleTable{fill.table->path, fill.table->points, fill.table->velocities});
        }
    }
    replace(std::move(state), particles);
}

} // namespace manafield
