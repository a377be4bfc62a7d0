#include "sim/state.hpp"

#include "sim/hash.hpp"

namespace manafield {

namespace {

void note(Ledger& ledger, std::string_view cause, std::size_t count) {
    if (count == 0)
        return;
    const auto known = ledger.find(cause);
    (known != ledger.end() ? known->second : ledger[std::string(cause)]) += count;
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
    kept.walls.set(TileGrid(kept.world), breaches, true);
    for (AnyGizmo& gizmo : kept.gizmos)
        gizmo.forget();
    return kept;
}

void State::noteCreated(std::string_view cause, Census born) {
    note(created, cause, born.total());
    if (20 * born.total() > census.total()) // so many may make it another field
        errors.checkedFor = 0;
    census += born;
}

void State::noteRemoved(std::string_view cause, Census gone) {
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
            .shape = LawShape::of(scene.rules),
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

std::uint64_t Snapshot::hash() const {
    const Scene& scene = state.scene;
    Hash hash;
    hash.add(scene.seed).add(worldParameters(), scene.world).add(ruleParameters(), scene.rules);
    hash.add(state.step)
        .add(state.time)
        .add(state.nextParticleId)
        .add(state.nextGizmoId)
        .add(state.regrowthCredit);
    for (const Ledger* ledger : {&state.created, &state.removed})
        for (const auto& [cause, count] : *ledger)
            hash.add(cause).add(count);
    for (const AnyGizmo& gizmo : scene.gizmos) {
        hash.add(gizmo.kind().name).add(gizmo->id).add(gizmo->name);
        hash.add<Gizmo>(gizmo.kind().allParameters(), *gizmo).add<Gizmo>(gizmo.kind().live, *gizmo);
        for (const Tile tile : gizmo->tiles)
            hash.add(std::bit_cast<std::uint64_t>(tile));
    }
    for (const WallRect& wall : scene.walls.rects(TileGrid(scene.world)))
        hash.add(wallParameters(), wall);
    for (const Tile breach : state.breaches)
        hash.add(std::bit_cast<std::uint64_t>(breach));
    std::uint64_t sum = 0;
    for (const Particle& particle : particles) {
        Hash one;
        for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 3>>(particle))
            one.add(word);
        sum += one.bits();
    }
    return hash.add(sum).bits();
}

} // namespace manafield
