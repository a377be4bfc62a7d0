#pragma once

#include "core/random.hpp"
#include "core/request.hpp"
#include "core/torus.hpp"
#include "gizmos/sketch.hpp"
#include "gizmos/surroundings.hpp"

#include <memory>

namespace manafield {

/// What a gizmo wants of a step.
struct Asks {
    std::optional<Field> field{};
    std::optional<Disc> erase{};
    std::optional<Taker> take{};
    std::optional<Disc> count{};
    std::optional<Seeker> seek{};
    /// Births that have to fit under the limit.
    std::size_t births = 0;
};

struct Answers {
    Census taken;
    Census counted;
    std::optional<Point> nearest;
    /// How many of the births there is room for.
    std::size_t births = 0;
};

/// What eating a gizmo gives.
struct Meal {
    std::size_t segments = 0;
    std::size_t charges = 0;
};

/// What a player can tell a gizmo. The first four follow Direction.
enum class Move : std::uint8_t { right, down, left, up, fire };

/// How a player's game stands.
struct Standing {
    bool alive = true;
    bool started = false;
    std::uint64_t score = 0;
    std::size_t length = 0;
    std::size_t charges = 0;
    std::size_t mostCharges = 0;
};

/// A kind of gizmo derives from this. Its members are the parameters and live values that its GizmoKind lists.
class Gizmo {
public:
    virtual ~Gizmo() = default;

    virtual Asks ask(double timestep) = 0;
    virtual void react(const Answers& /*answers*/, Surroundings& /*surroundings*/) {}
    virtual void draw(Sketch& sketch) const = 0;
    /// A few letters that the window shows under it.
    virtual std::string caption() const { return {}; }

    // For kinds that lie on tiles.
    /// Sets `tiles` after it is placed or a parameter changes.
    virtual void layOut() {}
    /// Empty if it is solid.
    virtual std::optional<Meal> meal() const { return {}; }
    /// It has been eaten or shot.
    virtual void hit(Surroundings& /*surroundings*/) {}
    virtual void steer(Move /*move*/) {}
    /// Empty unless a player steers it.
    virtual std::optional<Standing> standing() const { return {}; }

    Point position() const { return {x, y}; }

    void moveTo(Point point) {
        x = point.x;
        y = point.y;
    }

    /// Its `tiles`, as they lie in the world.
    std::vector<Tile> tilesIn(const TileGrid& grid) const;
    /// Whether it acts in the step that begins at `time`.
    bool activeAt(double time, double timestep) const;

    std::uint64_t id = 0;
    std::string name;
    double x = 0;
    double y = 0;
    /// Where it was placed, which a restart takes it back to.
    Point home{0};
    double start = 0;
    double stop = std::numeric_limits<double>::infinity();
    /// Stays positive in kinds that have none.
    Polarity polarity = Polarity::positive;
    /// Those that it lies on, as offsets from the tile of its position.
    std::vector<Tile> tiles;
};

struct EventInfo {
    std::string_view name;
    std::string_view help;
};

struct GizmoKind {
    std::string_view name;
    std::string_view help;
    /// The key that places it, as on a US keyboard. With two, the first is positive and the second negative.
    std::string_view keys;
    /// Its own, beside commonGizmoParameters().
    std::vector<Parameter<Gizmo>> parameters;
    /// What it remembers and reports.
    std::vector<Parameter<Gizmo>> live;
    /// The keys of the live values that are logged. The first is also plotted.
    std::vector<std::string_view> readings{};
    std::vector<EventInfo> events{};
    /// It lies on tiles, and is drawn from the centre of its own.
    bool tiled = false;
    /// Copies a gizmo of this kind, or makes a default one from null.
    std::unique_ptr<Gizmo> (*make)(const Gizmo* original);

    bool polar() const { return keys.size() == 2; }
    /// The common parameters, then its own.
    std::vector<Parameter<Gizmo>> allParameters() const;
};

template <class Kind>
std::unique_ptr<Gizmo> makeGizmo(const Gizmo* original) {
    return original ? std::make_unique<Kind>(*static_cast<const Kind*>(original)) : std::make_unique<Kind>();
}

Parameters<Gizmo> commonGizmoParameters();
inline constexpr ParameterInfo radiusInfo{
    .key = "radius", .unit = "units", .help = "How far it reaches.", .slider = {1, 400}};
Parameter<Gizmo> polarityParameter(std::string_view help);

/// A credit dips under 0 by rounding, and holds up to the largest rate times the longest step.
inline constexpr ParameterInfo creditInfo{
    .key = "credit", .help = "Particles saved up.", .valid = {-1, 1e13}, .inner = true};
/// For what only ever counts up.
inline constexpr Interval anyTotal{0, 0x1p53};

/// Tops up a credit for one step, and returns the whole particles that are due. The caller subtracts what it
/// uses.
std::size_t accrue(double& credit, double rate, double timestep);

/// A gizmo of any kind, as a value.
class AnyGizmo {
public:
    explicit AnyGizmo(const GizmoKind& kind) : kind_(&kind), gizmo_(kind.make(nullptr)) {}
    AnyGizmo(const AnyGizmo& other) : kind_(other.kind_), gizmo_(kind_->make(other.gizmo_.get())) {}
    AnyGizmo(AnyGizmo&&) noexcept = default;
    AnyGizmo& operator=(const AnyGizmo& other) { return *this = AnyGizmo(other); }
    AnyGizmo& operator=(AnyGizmo&&) noexcept = default;
    ~AnyGizmo() = default;

    const GizmoKind& kind() const { return *kind_; }
    Gizmo& operator*() { return *gizmo_; }
    const Gizmo& operator*() const { return *gizmo_; }
    Gizmo* operator->() { return gizmo_.get(); }
    const Gizmo* operator->() const { return gizmo_.get(); }

    /// A parameter or live value by its key. Both throw an InputError for an unknown key, and set() for a bad
    /// value.
    double get(std::string_view key) const;
    void set(std::string_view key, double value);
    /// The same, or "name", as a scene file would spell it, without quotes.
    std::string text(std::string_view key) const;
    /// Its name, or else such as "probe 3".
    std::string label() const;
    /// Puts its position and live values back as they were when it was placed.
    void forget();

private:
    const GizmoKind* kind_;
    std::unique_ptr<Gizmo> gizmo_;
};

} // namespace manafield
