#include "engines/reference/reference_engine.hpp"

#include "engines/reference/stages.hpp"

namespace manafield {

namespace {

class ReferenceEngine final : public Engine {
public:
    EngineKind kind() const override { return EngineKind::reference; }
    std::string device() const override { return "one CPU thread, double precision"; }
    std::optional<Costs> costs() const override { return std::nullopt; }

    void load(const Torus& world, std::span<const Particle> particles) override {
        particles_.assign(particles.begin(), particles.end());
        world_ = world;
    }

    void add(std::span<const Particle> particles) override {
        particles_.insert(particles_.end(), particles.begin(), particles.end());
    }

    std::vector<Particle> particles() const override { return particles_; }

    std::vector<Particle> particlesIn(Place low, Place high) override {
        std::vector<Particle> inside = particles_;
        std::erase_if(inside,
                      [&](const Particle& particle) { return !shared::isInBox(particle.place, low, high); });
        return inside;
    }

    Dots dots() override {
        std::vector<Place> dots;
        dots.reserve(particles_.size());
        for (const Particle& particle : particles_)
            dots.push_back(shared::dotOf(particle.place, indexOf(particle.polarity)));
        return dots;
    }

    Patches patches(const PatchGrid& grid) override {
        Patches patches(grid);
        for (const Particle& particle : particles_)
            patches.add(particle.place, particle.velocity, particle.polarity);
        return patches;
    }

    std::optional<Report> step(const Rules& rules, const Plan& /*plan*/, const Request& request,
                               const ErrorCheck& /*check*/) override {
        std::vector<Particle> survivors;
        Report reacted;
        const reference::Ground ground{world_, walls()};
        std::vector<Particle> nudged = reference::nudged(particles_, request, ground);
        pushes_.prepare(ground, rules, particles_);
        for (std::size_t i = 0; i < particles_.size(); ++i) {
            const Particle& particle = particles_[i];
            const reference::ExactPush push = pushes_.on(particle, particles_);
            if (const auto reaction =
                    reference::reactionOf(particle, particles_, ground, rules, request.chanceKey)) {
                reacted.noteReaction(reaction->fate, particle.place, particle.polarity, reaction->into,
                                     reaction->shown && request.sampled);
                nudged[i].polarity = reaction->into;
            }
            if (nudged[i].polarity == Polarity::none)
                continue;
            if (reference::withers(nudged[i], request, world_, rules))
                ++reacted.withered[nudged[i].polarity];
            else
                survivors.push_back(reference::moved(nudged[i], push, request, ground, rules));
        }
        particles_ = std::move(survivors);
        Report report = resolve(request);
        report.reactions = reacted.reactions;
        report.withered = reacted.withered;
        for (const Fate fate : reactionFates)
            report.seen(fate) = reacted.seen(fate);
        return report;
    }

    Report resolve(const Request& request) override {
        return reference::resolve(particles_, request, {world_, walls()});
    }

    std::vector<Census> takeInTurn(std::span<const Taker> takers) override {
        std::vector<Census> taken;
        for (const Taker& taker : takers)
            taken.push_back(resolve({.takers = {taker}}).taken.front());
        return taken;
    }

    std::vector<Push> pushes(const Rules& rules, const Plan& /*plan*/) override {
        std::vector<Push> pushes;
        pushes.reserve(particles_.size());
        pushes_.prepare({world_, walls()}, rules, particles_);
        for (const Particle& particle : particles_) {
            const reference::ExactPush exact = pushes_.on(particle, particles_);
            pushes.push_back({exact.id, exact.push, exact.crowd});
        }
        return pushes;
    }

private:
    Torus world_;
    reference::Pushes pushes_;
    std::vector<Particle> particles_;
};

} // namespace

std::unique_ptr<Engine> makeReferenceEngine() {
    return std::make_unique<ReferenceEngine>();
}

} // namespace manafield
