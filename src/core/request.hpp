// All that an engine is ever asked about gizmos, and its answers.
#pragma once

#include "core/walls.hpp"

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
};

/// A force field of `speed` along `direction`, inside a rectangle that is turned that way.
struct Stream {
    Point centre{0};
    /// Of length 1.
    Point direction{1, 0};
    double length = 0;
    double width = 0;
    double speed = 0;
};

/// Added to each particle's drive.
using ForceField = std::variant<Pull, Stream>;

struct Disc {
    Point centre{0};
    double radius = 0;
    /// Both polarities when empty.
    std::optional<Polarity> only{};
};

/// Deletes the `quota` nearest particles offered to it, or none if it is offered fewer than `minimum`.
struct Taker {
    Disc disc{};
    std::size_t quota = 0;
    std::size_t minimum = 0;
};

/// Looks for the nearest particle anywhere. Ties go to the lower id.
struct Seeker {
    Point centre{0};
    std::optional<Polarity> only{};
};

/// Ties between takers go to the earlier one, and so does the credit for a particle that two erasers cover.
struct Request {
    std::vector<ForceField> forceFields{};
    std::vector<Disc> erasers{};
    std::vector<Taker> takers{};
    std::vector<Disc> counters{};
    std::vector<Seeker> seekers{};
    /// Null if there are none.
    std::shared_ptr<const WallPushGrid> walls{};
    /// Whether to report where particles were lost.
    bool sampled = false;
    /// Unless it is 0, particles that share a point are nudged before they move, in directions that it chooses.
    std::uint32_t nudgeKey = 0;
};

/// The stage that deleted a particle.
enum class Fate : std::uint8_t { annihilated, erased, taken };

struct Loss {
    Place place{0};
    /// The index of its eraser or taker.
    std::size_t by = 0;
};

/// A fair sample of at most shared::sampleSize losses, in no order.
class Losses {
public:
    void add(const Loss& loss) {
        const std::uint32_t slot = shared::sampleSlot(seen_++, loss.place);
        if (slot == sample_.size() && slot < shared::sampleSize)
            sample_.push_back(loss);
        else if (slot < sample_.size())
            sample_[slot] = loss;
    }

    const std::vector<Loss>& sample() const { return sample_; }

private:
    std::vector<Loss> sample_;
    std::uint32_t seen_ = 0;
};

/// Each list follows its list in the Request.
struct Report {
    std::size_t annihilatedPairs = 0;
    std::vector<Census> erased;
    std::vector<Census> taken;
    std::vector<Census> counted;
    std::vector<std::optional<Place>> nearest;
    /// The sum of n (n - 1) over the runs of cells of the plan's grid. It tells the planner how clumped the
    /// field is.
    std::uint64_t closePairs = 0;
    /// By fate, if they were asked for. Of an annihilated pair, the positive particle is the loss.
    std::array<Losses, shared::fates> losses;

    Losses& lost(Fate fate) { return losses.at(static_cast<std::size_t>(fate)); }
};

} // namespace manafield
