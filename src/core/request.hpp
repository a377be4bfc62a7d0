// All that an engine is ever asked about gizmos, and its answers.
#pragma once

#include "core/terrain.hpp"

#include <optional>
#include <variant>
#include <vector>

namespace manafield {

/// The force field strength * d / max(r, core)^(falloff + 1), with d from the particle to the centre.
struct Pull {
    Point centre{0};
    double strength = 0;
    double core = 0;
    double falloff = 0;
    PolaritySet accepts = everyPolarity;
    /// If not, it acts only on what its centre can see. The same goes for the others below.
    bool throughWalls = false;
};

/// A force field of `speed` along `direction`, inside a rectangle that is turned that way.
struct Stream {
    Point centre{0};
    /// Of length 1.
    Point direction{1, 0};
    double length = 0;
    double width = 0;
    double speed = 0;
    PolaritySet accepts = everyPolarity;
    bool throughWalls = false;
};

/// Added to each particle's drive.
using ForceField = std::variant<Pull, Stream>;

struct Disc {
    Point centre{0};
    double radius = 0;
    PolaritySet accepts = everyPolarity;
    bool throughWalls = false;
};

/// Deletes the `quota` nearest particles offered to it, or none if it is offered fewer than `minimum`.
struct Taker {
    Disc disc{};
    std::size_t quota = 0;
    std::size_t minimum = 0;
};

/// Looks for the nearest particle. Ties go to the lower id.
struct Seeker {
    Point centre{0};
    PolaritySet accepts = everyPolarity;
    bool throughWalls = false;

    /// How far it looks: anywhere, except among walls, where a search for what is hidden has to end.
    Disc discIn(const Torus& world, bool amongWalls) const {
        constexpr double longestSight = 100; // tiles
        return {centre, amongWalls && !throughWalls ? longestSight * world.tile : 2 * world.diameter(), accepts,
                throughWalls};
    }
};

/// Ties between takers go to the earlier one, and so does the credit for a particle that two erasers cover.
struct Request {
    std::vector<ForceField> forceFields{};
    std::vector<Disc> erasers{};
    std::vector<Taker> takers{};
    std::vector<Disc> counters{};
    std::vector<Seeker> seekers{};

    Terrain terrain{};
    /// Whether to report where particles met each fate.
    bool sampled = false;
    /// Unless it is 0, particles that share a point are nudged before they move, in directions that it chooses.
    std::uint32_t nudgeKey = 0;
    /// Chooses the meetings, lifetimes and deaths that are left to chance.
    std::uint32_t chanceKey = 0;
};

/// What deleted a particle or changed its polarity. A meeting that deletes both particles is an annihilation.
enum class Fate : std::uint8_t { annihilated, met, expired, erased, taken };
inline constexpr std::array reactionFates{Fate::annihilated, Fate::met, Fate::expired};

/// Where a particle met a fate.
struct Sighting {
    Place place{0};
    /// What it became, or what it was if it was deleted.
    Polarity polarity = Polarity::first;
    /// The index of its eraser or taker.
    std::size_t by = 0;
};

/// A fair sample of at most shared::sampleSize sightings, in no order.
class Sightings {
public:
    void add(const Sighting& sighting) {
        const std::uint32_t slot = shared::sampleSlot(seen_++, sighting.place);
        if (slot == sample_.size() && slot < shared::sampleSize)
            sample_.push_back(sighting);
        else if (slot < sample_.size())
            sample_[slot] = sighting;
    }

    const std::vector<Sighting>& sample() const { return sample_; }

private:
    std::vector<Sighting> sample_;
    std::uint32_t seen_ = 0;
};

/// The particles that left each polarity by one fate, and those of them that entered another.
struct Turnover {
    Census left;
    Census entered;

    std::size_t deleted() const { return left.total() - entered.total(); }
    bool operator==(const Turnover&) const = default;
};

/// Each list follows its list in the Request.
struct Report {
    std::array<Turnover, shared::reactions> reactions{};
    /// Deleted by terrain.
    Census withered;
    std::vector<Census> erased;
    std::vector<Census> taken;
    std::vector<Census> counted;
    std::vector<std::optional<Place>> nearest;
    /// The sum of n (n - 1) over the runs of cells of the plan's grid. It tells the planner how clumped the
    /// field is.
    std::uint64_t closePairs = 0;
    /// By fate, if they were asked for. Only one particle of an annihilated pair is among them.
    std::array<Sightings, shared::fates> sightings;

    Turnover& turnover(Fate fate) { return reactions.at(static_cast<std::size_t>(fate)); }
    const Turnover& turnover(Fate fate) const { return reactions.at(static_cast<std::size_t>(fate)); }
    Sightings& seen(Fate fate) { return sightings.at(static_cast<std::size_t>(fate)); }
    const Sightings& seen(Fate fate) const { return sightings.at(static_cast<std::size_t>(fate)); }

    /// Counts a particle that a reaction has turned into another polarity, or into none.
    void noteReaction(Fate fate, Place place, Polarity from, Polarity to, bool shown) {
        ++turnover(fate).left[from];
        if (to != Polarity::none)
            ++turnover(fate).entered[to];
        if (shown)
            seen(fate).add({place, to == Polarity::none ? from : to});
    }
};

} // namespace manafield
