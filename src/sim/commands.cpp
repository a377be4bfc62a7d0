// What each command does to a Simulation.
#include "sim/births.hpp"
#include "sim/resize.hpp"
#include "sim/simulation.hpp"

namespace manafield {

const Scene& sceneOf(const Start& start) {
    const auto* load = std::get_if<LoadScene>(&start);
    return load ? load->scene : std::get<Restore>(start).snapshot->state.scene;
}

Survey surveyOf(const Torus& world, std::span<const Particle> particles) {
    const double clumping = clumpingOf(world, particles);
    return {static_cast<double>(particles.size()), clumping, clumping};
}

Outcome Simulation::apply(const Command& command) {
    Outcome outcome;
    std::visit(
        [&](const auto& kind) {
            if constexpr (std::is_void_v<decltype(execute(kind))>)
                this->execute(kind);
            else
                outcome = this->execute(kind);
        },
        command);
    followWalls();
    resurvey();
    return outcome;
}

Outcome Simulation::execute(const Edit& edit) {
    Edit inverse = applyEdit(state_, edit);
    const auto announce = [&](std::string_view event, const AnyGizmo& gizmo) {
        events_.add(event, *gizmo, gizmo->position(), 1, state_.scene, state_.step);
    };
    if (const auto* placed = std::get_if<RemoveGizmos>(&inverse))
        for (const std::uint64_t id : placed->ids)
            announce("placed", *state_.scene.find(id));
    if (const auto* removed = std::get_if<ReturnGizmos>(&inverse))
        for (const AnyGizmo& gizmo : removed->gizmos)
            announce("removed", gizmo);
    return {std::move(inverse)};
}

void Simulation::replace(State state, std::span<const Particle> particles) {
    state.survey = surveyOf(state.scene.world, particles);
    engine_->load(state.scene.world, particles);
    state_ = std::move(state);
}

void Simulation::execute(const Start& start) {
    if (const auto* saved = std::get_if<Restore>(&start))
        restore(*saved->snapshot);
    else
        load(sceneOf(start), sceneOf(start).rules);
}

void Simulation::load(const Scene& scene, const Rules& openedRules) {
    requireValid(worldParameters(), scene.world);
    requireSound(scene.rules);
    requireRoomOnTerrain(scene.terrain, scene.world);
    State state;
    state.scene = scene;
    state.accounts.resize(scene.rules.polarities.size());
    state.scene.gizmos.clear();
    state.wantedSolver = state_.wantedSolver;
    state.openedRules = openedRules;
    for (const AnyGizmo& gizmo : scene.gizmos)
        admit(state, gizmo);

    Births births(state);
    births.setCause(causes::fill);
    births.reserve(scene.particlesAtStart());
    for (const Fill& fill : scene.fills)
        births.add(fill);
    births.separate();
    births.commit();
    replace(std::move(state), births.particles());
}

void Simulation::execute(const Restart& /*command*/) {
    load(state_.sceneToKeep(), state_.openedRules);
}

std::vector<Place> Simulation::placesUnder(const Births& births) {
    std::vector<Place> places;
    constexpr std::size_t mostSought = 64; // for more, reading every particle is quicker
    if (births.size() > mostSought) {
        for (const Particle& particle : engine_->particles())
            places.push_back(particle.place);
        return places;
    }
    Request request;
    for (const Particle& particle : births.particles())
        request.seekers.push_back({state_.scene.world.pointOf(particle.place), everyPolarity, true});
    for (const std::optional<Place>& nearest : engine_->resolve(request).nearest)
        if (nearest)
            places.push_back(*nearest);
    return places;
}

void Simulation::execute(const AddParticles& command) {
    pour(command.fill, causes::placed, command.inSight);
}

void Simulation::execute(const AddFill& command) {
    requireRoom(state_.scene.particlesAtStart() + state_.scene.sizeOf(command.fill));
    pour(command.fill, causes::fill, false);
    state_.scene.fills.push_back(command.fill);
}

void Simulation::pour(const Fill& fill, Cause cause, bool inSight) {
    Births births(state_);
    births.setCause(cause);
    const Fill resolved = fill.resolvedIn(state_.scene.world);
    births.add(fill,
               inSight ? std::optional(Eye(wallMap_.get(),
                                           state_.scene.world.placeOf({resolved.x.value(), resolved.y.value()}),
                                           resolved.radius.value()))
                       : std::nullopt);
    // Only chosen points can land on a living particle; random ones have 2^62 places to miss it in.
    const bool chosen = !fill.random() || fill.radius == 0.0;
    births.separate(chosen ? placesUnder(births) : std::vector<Place>());
    engine_->add(births.particles());
    births.commit();
}

void Simulation::execute(const EraseParticles& command) {
    Report report = engine_->resolve({.erasers = {command.disc}, .sampled = events_.watched()});
    state_.noteRemoved(causes::erased, report.erased.front());
    events_.add(Fate::erased, report.seen(Fate::erased), report.erased.front().total(), {}, state_.scene,
                state_.step);
}

Outcome Simulation::execute(const Spend& command) {
    Outcome outcome{.taken = engine_->takeInTurn(command.takers)};
    for (const Census& each : outcome.taken)
        state_.noteRemoved(causes::spent, each);
    return outcome;
}

void Simulation::execute(const ClearParticles& /*command*/) {
    State state = state_;
    state.noteRemoved(causes::cleared, state_.census);
    replace(std::move(state), {});
}

void Simulation::execute(const ChangeGrain& command) {
    const double factor = command.factor;
    ParameterInfo{.key = "the factor", .valid = {1e-6, 1e6}}.require(factor);
    const auto count = static_cast<double>(state_.census.total());
    State state = state_;
    state.scene = state.scene.withGrain(factor);
    requireRoomOnTerrain(state.scene.terrain, state.scene.world);
    scaleGrain(ruleParameters(), state.openedRules, factor);
    Births births(state);
    births.setCause(causes::grain);
    births.reserve(static_cast<std::size_t>(count * std::max(factor - 1, 0.0)));

    // Each polarity is paid from its own credit, so that all scale exactly.
    const Torus& world = state.scene.world;
    const double spacing = std::sqrt(world.area() / (count * state.survey.latestClumping + 1));
    ByPolarity<double> credits;
    credits.items.fill(0.5);
    Census dropped;
    std::vector<Particle> particles;
    for (const Particle& particle : engine_->particles()) {
        double& credit = credits[particle.polarity];
        const auto copies = static_cast<std::size_t>(credit += factor);
        credit -= static_cast<double>(copies);
        if (copies == 0)
            ++dropped[particle.polarity];
        else
            particles.push_back(particle);
        for (std::size_t copy = 1; copy < copies; ++copy) {
            const Point offset = births.random().inRing(0, spacing / 2);
            births.add(wallMap_ ? wallMap_->slide(particle.place, offset,
                                                  static_cast<std::uint32_t>(births.random().bits()))
                                : world.placeOf(world.pointOf(particle.place) + offset),
                       particle.polarity, particle.velocity);
        }
    }
    particles.insert(particles.end(), births.particles().begin(), births.particles().end());
    births.commit();
    state.noteRemoved(causes::grain, dropped);
    replace(std::move(state), particles);
}

void Simulation::execute(const ResizeWorld& command) {
    replace(resized(state_, command.world), engine_->particles());
}

Outcome Simulation::execute(const UseEngine& command) {
    UseEngine back{choice_};
    use(command.choice, state_.scene.world, engine_->particles());
    return {std::move(back)};
}

} // namespace manafield
