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

    Places places() override {
        std::vector<Place> places;
        places.reserve(particles_.size());
        for (const Particle& particle : particles_)
            places.push_back(particle.place);
        return places;
    }

    std::vector<Patch> patches(glm::uvec2 cells, float maxSpeed) override {
        std::vector<Patch> patches(std::size_t{cells.x} * cells.y, Patch(0));
        for (const Particle& particle : particles_)
            patches[shared::cellOf(particle.place, cells)] +=
                shared::patchTerm(particle.place, particle.velocity, maxSpeed);
        return patches;
    }

    std::optional<Report> step(const Rules& rules, const Plan& /*plan*/, const Request& request,
                               const ErrorCheck& /*check*/) override {
        std::vector<Particle> survivors;
        Losses losses;
        const std::vector<Particle> nudged = reference::nudged(particles_, request);
        for (std::size_t i = 0; i < particles_.size(); ++i) {
            const Particle& particle = particles_[i];
            const reference::ExactPush push = reference::pushOn(particle, particles_, world_, rules);
            if (!reference::annihilates(particle, particles_, world_, rules))
                survivors.push_back(reference::moved(nudged[i], push, request, world_, rules));
            else if (request.sampled && polarityOf(particle.place) == Polarity::positive)
                losses.add({particle.place});
        }
        const std::size_t annihilated = particles_.size() - survivors.size();
        particles_ = std::move(survivors);
        Report report = resolve(request);
        report.lost(Fate::annihilated) = losses;
        report.annihilatedPairs = annihilated / 2;
        return report;
    }

    Report resolve(const Request& request) override { return reference::resolve(particles_, request, world_); }

    std::vector<Census> takeInTurn(std::span<const Taker> takers) override {
        std::vector<Census> taken;
        for (const Taker& taker : takers)
            taken.push_back(resolve({.takers = {taker}}).taken.front());
        return taken;
    }

    std::vector<Push> pushes(const Rules& rules, const Plan& /*plan*/) override {
        std::vector<Push> pushes;
        pushes.reserve(particles_.size());
        for (const Particle& particle : particles_) {
            const reference::ExactPush exact = reference::pushOn(particle, particles_, world_, rules);
            pushes.push_back({exact.id, exact.push, exact.crowd, exact.nearness});
        }
        return pushes;
    }

private:
    Torus world_;
    std::vector<Particle> particles_;
};

} // namespace

std::unique_ptr<Engine> makeReferenceEngine() {
    return std::make_unique<ReferenceEngine>();
}

} // namespace manafield
