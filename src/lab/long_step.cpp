#include "lab/long_step.hpp"

namespace manafield {

namespace {

/// Without inertia, a core, pulls or reactions, a field only spreads, and a longer step cannot change where to.
bool onlySpreads(const Rules& rules, PolaritySet present) {
    for (const Polarity own : rules.polarities.all())
        for (const Polarity other : rules.polarities.all())
            if (isAmong(own, present) && isAmong(other, present) &&
                (rules.coupling(own, other) < 0 || rules.coupling(own, other) > 1))
                return false;
    return !rules.inertia && rules.core == 0 && !canReact(rules, present);
}

double longestStepFor(AnyGizmo gizmo, const Rules& rules) {
    gizmo.forget();
    const Asks asks = gizmo->ask(rules);
    const Stream* stream = asks.forceField ? std::get_if<Stream>(&*asks.forceField) : nullptr;
    if (asks.seek || gizmo.onTiles() || (asks.forceField && !stream))
        return 0;
    const Parameter<Gizmo>* period = findParameter<Gizmo>(gizmo.kind().parameters, "period");
    return std::min(
        {0.25, stream ? rules.range / (4 * stream->speed + 1e-9) : 1, period ? period->get(*gizmo) / 2 : 1});
}

} // namespace

double longestStepOf(const State& state) {
    const Scene& scene = state.scene;
    const Rules& rules = scene.rules;
    const auto count = static_cast<double>(state.census.total());
    PolaritySet present = state.census.present();
    double densest = count * state.survey.latestClumping; // as a count of the whole world
    double longest = 1000;
    for (const TerrainKind& kind : scene.terrain.kinds())
        if (kind.recovery > 0 && scene.terrain.countOf(scene.terrain.idOf(kind)) > 0) {
            for (const Polarity polarity : rules.polarities.all())
                present |= kind.level[polarity] > 0 ? setOf(polarity) : 0;
            densest = std::max(densest, kind.levelOf() * scene.world.area() / levelArea);
            longest = std::min(longest, kind.recovery / 20);
        }
    // Gizmos and walls alone may make a field far denser in places than the survey says.
    if (!onlySpreads(rules, present) ||
        (scene.terrain.empty() && (count == 0 || !scene.gizmos.empty() || !scene.walls.empty())))
        return rules.timestep;
    for (const AnyGizmo& gizmo : scene.gizmos)
        longest = std::min(longest, longestStepFor(gizmo, rules));
    // It stays well short of where crowding begins.
    const double room = crowdingStrength(rules, scene.world, 1) / (densest * rules.strength + 1e-300);
    return std::max(std::min(0.7 * room * rules.timestep, longest), rules.timestep);
}

} // namespace manafield
