#pragma once

#include "core/eye.hpp"
#include "sim/state.hpp"

namespace manafield {

/// Collects new particles, and gives them their ids. The state learns of them only in commit().
class Births {
public:
    explicit Births(State& state) : state_(state) {}

    /// Keyed to the next particle.
    KeyedRandom random() const { return randomFor(state_.nextParticleId + particles_.size()); }

    /// What the following births are counted under.
    void setCause(Cause cause) { causes_.emplace_back(cause, Census()); }
    /// Throws an InputError if this many more would pass the most that a world can hold.
    void reserve(std::size_t more);
    void add(Place place, Polarity polarity, glm::vec2 velocity = {0, 0});
    /// With an eye, a random fill goes only where that sees.
    void add(const Fill& fill, const std::optional<Eye>& eye = {});
    /// Those of one step, which terrain gives whatever the limit.
    void addRecovered();

    std::size_t size() const { return particles_.size(); }
    std::span<const Particle> particles() const { return particles_; }

    /// Nudges each new particle that shares its point with an earlier one, or with one of `occupied`.
    void separate(std::span<const Place> occupied = {});
    void commit();

private:
    /// Those that a fill's particles take in turn.
    std::span<const Polarity> polaritiesOf(const Fill& fill) const;
    void addRows(const Fill& fill);
    /// At random points of the terrain's tiles. Those that fall into a wall are left out.
    void scatter(const TerrainKind& kind, Polarity polarity, std::size_t count);
    const Torus& world() const { return state_.scene.world; }
    KeyedRandom randomFor(std::uint64_t id) const { return KeyedRandom(state_.scene.seed).keyed(id); }

    State& state_;
    std::vector<Particle> particles_;
    std::vector<std::pair<Cause, Census>> causes_;
};

/// Splits the room under the limit evenly among those who want it. Chance picks who gets the remainder, so that
/// none starves however little room there is.
std::vector<std::size_t> shareRoom(std::span<const std::size_t> wanted, std::size_t room, KeyedRandom random);

} // namespace manafield
