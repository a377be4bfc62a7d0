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

Account& Account::operator+=(const Account& other) {
    for (const auto& [cause, count] : other.entered)
        entered[cause] += count;
    for (const auto& [cause, count] : other.left)
        left[cause] += count;
    return *this;
}

Scene State::sceneToKeep() const {
    Scene kept = scene;
    kept.walls = scene.walls.rebuilt(TileGrid(scene.world));
    for (AnyGizmo& gizmo : kept.gizmos)
        gizmo.forget();
    return kept;
}

void State::noteCreated(Cause cause, const Census& born) {
    noteTurnover(cause, {.left = {}, .entered = born});
}

void State::noteRemoved(Cause cause, const Census& gone) {
    noteTurnover(cause, {.left = gone, .entered = {}});
}

void State::noteTurnover(Cause cause, const Turnover& turnover) {
    const std::size_t left = turnover.left.total();
    const std::size_t entered = turnover.entered.total();
    if (left + entered == 0)
        return;
    note(entered > left ? created : removed, cause, std::max(entered, left) - std::min(entered, left));
    if (left == 0 && 20 * entered > census.total()) // so many may make it another field
        errors.thoroughSteps = 3;
    for (const Polarity polarity : firstPolarities(accounts.size())) {
        note(accounts[indexOf(polarity)].entered, cause, turnover.entered[polarity]);
        note(accounts[indexOf(polarity)].left, cause, turnover.left[polarity]);
    }
    census += turnover.entered;
    census -= turnover.left;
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
    // With all that they can become, so that a polarity which comes and goes does not make a new plan each
    // time.
    const PolaritySet present =
        scene.rules.polarities.reachableFrom(census.total() > 0 ? census.present() : setOf(Polarity::first));
    return {.world = scene.world,
            .law = ForceLaw::of(scene.rules),
            .core = scene.rules.core,
            .tolerance = scene.rules.tolerance,
            .strictness = errors.strictness,
            .count = survey.count,
            .clumping = survey.clumping,
            .present = present,
            .planes = planesOf(scene.rules, present),
            .lopsided = areLopsided(scene.rules, present),
            .regular = 4 * chosen > scene.particlesAtStart(),
            .wallTiles = scene.walls.empty() ? 0 : static_cast<double>(std::bit_ceil(scene.walls.count())),
            .wanted = wantedSolver,
            .costs = costs};
}

} // namespace manafield
