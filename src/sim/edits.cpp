// What each command does to a Simulation.
#include "core/errors.hpp"
#include "core/text.hpp"
#include "sim/births.hpp"
#include "sim/simulation.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

void admit(State& state, AnyGizmo gizmo) {
    if (state.scene.gizmos.size() >= mostGizmos)
        throw InputError(fmt::format("a scene holds at most {} gizmos", withSeparators(mostGizmos)));
    requireValid<Gizmo>(gizmo.kind().allParameters(), *gizmo);
    gizmo->id = state.nextGizmoId++;
    gizmo->home = state.scene.world.wrap(gizmo->position());
    gizmo->moveTo(gizmo->home);
    state.scene.gizmos.push_back(std::move(gizmo));
}

} // namespace

void Simulation::apply(const Command& command) {
    std::visit([this](const auto& edit) { execute(edit); }, command);
    state_.resurvey(costs_.value_or(Costs()));
}

void Simulation::replace(State state, std::span<const Particle> particles) {
    const double clumping = clumpingOf(state.scene.world, particles);
    state.survey = {static_cast<double>(particles.size()), clumping, clumping};
    engine_->load(state.scene.world, particles);
    state_ = std::move(state);
}

void Simulation::execute(const LoadScene& command) {
    const Scene& scene = command.scene;
    requireValid(worldParameters(), scene.world);
    requireValid(ruleParameters(), scene.rules);
    State state;
    state.scene = scene;
    state.scene.gizmos.clear();
    for (const AnyGizmo& gizmo : scene.gizmos)
        admit(state, gizmo);

    Births births(state);
    births.setCause("fill");
    births.reserve(scene.particlesAtStart());
    for (const Fill& fill : scene.fills)
        births.add(fill);
    births.separate();
    births.commit();
    replace(std::move(state), births.particles());
}

void Simulation::execute(const Restart& /*command*/) {
    LoadScene again{state_.scene};
    for (AnyGizmo& gizmo : again.scene.gizmos)
        gizmo.forget();
    execute(again);
}

void Simulation::execute(const SetRule& command) {
    const Parameter<Rules>* rule = findParameter(ruleParameters(), command.key);
    if (!rule)
        throw InputError(fmt::format("there is no rule '{}'", command.key));
    rule->require(command.value);
    rule->set(state_.scene.rules, command.value);
}

void Simulation::execute(const AddGizmo& command) {
    admit(state_, command.gizmo);
}

void Simulation::execute(const RemoveGizmos& command) {
    std::vector<std::uint64_t> ids = command.ids;
    std::sort(ids.begin(), ids.end());
    std::erase_if(state_.scene.gizmos,
                  [&](const AnyGizmo& gizmo) { return std::binary_search(ids.begin(), ids.end(), gizmo->id); });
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
        request.seekers.push_back({state_.scene.world.pointOf(particle.place)});
    for (const std::optional<Place>& nearest : engine_->resolve(request).nearest)
        if (nearest)
            places.push_back(*nearest);
    return places;
}

void Simulation::execute(const AddParticles& command) {
    Births births(state_);
    births.setCause("placed");
    births.add(command.fill);
    // Only chosen points can land on a living particle; random ones have 2^62 places to miss it in.
    const Fill& fill = command.fill;
    const bool chosen = !fill.random() || fill.radius == 0.0;
    births.separate(chosen ? placesUnder(births) : std::vector<Place>());
    engine_->add(births.particles());
    births.commit();
}

void Simulation::execute(const EraseParticles& command) {
    state_.noteRemoved("erased", engine_->resolve({.erasers = {command.disc}}).erased.front());
}

void Simulation::execute(const ClearParticles& /*command*/) {
    State state = state_;
    state.noteRemoved("cleared", state.census);
    replace(std::move(state), {});
}

void Simulation::execute(const ChangeGrain& command) {
    const double factor = command.factor;
    ParameterInfo{.key = "the factor", .valid = {1e-6, 1e6}}.require(factor);
    const auto count = static_cast<double>(state_.census.total());
    State state = state_;
    state.scene = state.scene.withGrain(factor);
    Births births(state);
    births.setCause("grain");
    births.reserve(static_cast<std::size_t>(count * std::max(factor - 1, 0.0)));

    // Each polarity is paid from its own credit, so that both scale exactly.
    const Torus& world = state.scene.world;
    const double spacing = std::sqrt(world.area() / (count * state.survey.latestClumping + 1));
    std::array<double, 2> credits{0.5, 0.5};
    Census dropped;
    std::vector<Particle> particles;
    for (const Particle& particle : engine_->particles()) {
        double& credit = credits.at(shared::polarityBit(particle.place));
        const auto copies = static_cast<std::size_t>(credit += factor);
        credit -= static_cast<double>(copies);
        if (copies == 0)
            dropped.count(particle.place);
        else
            particles.push_back(particle);
        for (std::size_t copy = 1; copy < copies; ++copy) {
            const Point beside = world.pointOf(particle.place) + births.dice().inRing(0, spacing / 2);
            births.add(world.placeOf(beside, polarityOf(particle.place)), particle.velocity);
        }
    }
    particles.insert(particles.end(), births.particles().begin(), births.particles().end());
    births.commit();
    state.noteRemoved("grain", dropped);
    replace(std::move(state), particles);
}

void Simulation::execute(const UseEngine& command) {
    std::unique_ptr<Engine> engine = makeEngine(command.choice);
    engine->load(state_.scene.world, engine_->particles());
    engine_ = std::move(engine);
    costs_ = engine_->costs();
}

void Simulation::execute(const UseSolver& command) {
    wantedSolver_ = command.solver;
}

} // namespace manafield
