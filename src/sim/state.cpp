#include "sim/state.hpp"

namespace manafield {

namespace {

void note(Ledger& ledger, Cause cause, std::size_t count) {
    if (count == 0)
        return;
    const auto known = ledger.find(cause.name);
    (known != ledger.end() ? known->second : ledger[std::string(cause.name)]) += count;
}

bool differ(double a, double b, double factor) {
    return a > b * factor || b > a * factor;
}

} // namespace

std::uint64_t totalOf(const Ledger& ledger) {
    std::uint64_t total = 0;
    for (const auto& [cause, count] : ledger)
        total += count;
    return total;
}

Scene State::sceneToKeep() const {
    Scene kept = scene;
    kept.walls = scene.walls.rebuilt(TileGrid(scene.world));
    for (AnyGizmo& gizmo : kept.gizmos)
        gizmo.forget();
    return kept;
}

void State::noteCreated(Cause cause, Census born) {
    note(created, cause, born.total());
    if (20 * born.total() > census.total()) // so many may make it another field
        errors.thoroughSteps = 3;
    census += born;
}

void State::noteRemoved(Cause cause, Census gone) {
    note(removed, cause, gone.total());
    census -= gone;
}

void State::resurvey(const Costs& costs) {
    const auto count = static_cast<double>(census.total());
    // The measure depends a little on the plan's grid. Waiting keeps that from flipping the plan every step.
    const double clumpingSlack = costs.clumpingSlack * (step % 16 == 0 ? 1 : 2);
    if (differ(count, survey.count, countSlack) ||
        differ(survey.latestClumping, survey.clumping, clumpingSlack)) {
        survey = {count, survey.latestClumping, survey.latestClumping};
        errors.relax(scene.rules);
    }
}

Problem State::problem(const Costs& costs) const {
    std::size_t chosen = 0;
    for (const Fill& fill : scene.fills)
        chosen += fill.random() ? 0 : fill.size();
    return {.world = scene.world,
            .law = ForceLaw::of(scene.rules),
            .tolerance = scene.rules.tolerance,
            .strictness = errors.strictness,
            .count = survey.count,
            .clumping = survey.clumping,
            .mixed = census.mixed(),
            .lopsided = census.mixed() && differ(scene.rules.attraction, 1, 1.5),
            .regular = 4 * chosen > scene.particlesAtStart(),
            .wanted = wantedSolver,
            .costs = costs};
}

} // namespace manafield
