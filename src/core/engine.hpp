#pragma once

#include "core/error_check.hpp"
#include "core/patches.hpp"
#include "core/plan.hpp"
#include "core/profile.hpp"
#include "core/request.hpp"
#include "core/rules.hpp"
#include "core/wall_map.hpp"

#include <memory>
#include <variant>

namespace manafield {

namespace gl {
class Buffer;
}

enum class EngineKind : std::uint8_t { gpu, cpu, reference };
inline constexpr std::array<std::string_view, 3> engineNames{"gpu", "cpu", "reference"};

constexpr std::string_view nameOf(EngineKind kind) {
    return engineNames.at(static_cast<std::size_t>(kind));
}

/// The first stage's result for one particle.
struct Push {
    std::uint64_t id = 0;
    glm::dvec2 push{0};
    double crowd = 1;
};

/// The particles as shared::dotOf() gives them for drawing, copied where the engine keeps them. Some may be
/// deleted.
using Dots = std::variant<std::vector<Place>, std::shared_ptr<const gl::Buffer>>;

/// Holds the particles and does the first six stages of a step. It knows nothing of gizmos.
class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    virtual EngineKind kind() const = 0;
    virtual std::string device() const = 0;
    /// Empty for an engine that always sums all pairs.
    virtual std::optional<Costs> costs() const = 0;
    /// How many times as long as its costs say this device takes. It may come from a clock, so no plan uses it.
    virtual double slowness() { return 1; }
    /// Whether the device has failed, and taken the particles with it.
    virtual bool failed() const { return false; }

    /// Replaces all particles. Like add(), it changes nothing if it throws.
    virtual void load(const Torus& world, std::span<const Particle> particles) = 0;
    virtual void add(std::span<const Particle> particles) = 0;
    /// In the engine's own order, on which its sums depend: loading them back continues bit for bit.
    virtual std::vector<Particle> particles() const = 0;
    /// Those in a box, which may wrap, in no fixed order.
    virtual std::vector<Particle> particlesIn(Place low, Place high) = 0;
    virtual Dots dots() = 0;
    virtual Patches patches(const PatchGrid& grid) = 0;

    /// Push, react, move, erase, take and look. Empty, with nothing changed, if the check refuses the
    /// step.
    virtual std::optional<Report> step(const Rules& rules, const Plan& plan, const Request& request,
                                       const ErrorCheck& check) = 0;
    /// Erase, take and look at once, between steps.
    virtual Report resolve(const Request& request) = 0;
    /// One taker after another, each from what those before it have left.
    virtual std::vector<Census> takeInTurn(std::span<const Taker> takers) = 0;
    /// The pushes that step() would use, by the slots that an ErrorCheck sees. Nothing moves, and later steps
    /// are unaffected.
    virtual std::vector<Push> pushes(const Rules& rules, const Plan& plan) = 0;

    /// The walls and edges of all that follows, or null. They must be of the world that was loaded.
    void useWalls(std::shared_ptr<const WallMap> walls) { walls_ = std::move(walls); }

    /// Adds each later step's stages to the profile, until it is given null.
    void recordInto(Profile* profile) { profile_ = profile; }

protected:
    Profile* profile() const { return profile_; }
    const std::shared_ptr<const WallMap>& walls() const { return walls_; }

private:
    Profile* profile_ = nullptr;
    std::shared_ptr<const WallMap> walls_;
};

} // namespace manafield
