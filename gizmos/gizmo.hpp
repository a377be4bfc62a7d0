#pragma once

#include "core/random.hpp"
#include "core/request.hpp"
#include "core/rules.hpp"
#include "gizmos/sketch.hpp"
#include "gizmos/surroundings.hpp"

#include <memory>

namespace manafield {

/// What a gizmo wants of a step.
struct Asks {
    std::optional<ForceField> forceField{};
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

/// A kind of gizmo derives from this. Its members are the parameters and live values that its GizmoKind lists.
class Gizmo {
public:
    virtual ~Gizmo() = default;

    virtual Asks ask(const Rules& rules) = 0;
    virtual void react(const Answers& /*answers*/, Surroundings& /*surroundings*/) {}
    virtual void draw(Sketch& sketch) const = 0;
    /// A few letters that the window shows under it.
    virtual std::string caption() const { return {}; }

    /// Called after it is placed or a parameter changes.
    virtual void layOut() {}
    /// A player's input, whose numbers the kind defines.
    virtual void steer(int /*input*/) {}

    /// Called when polarities are removed or reordered, with what each has become.
    virtual void follow(const ByPolarity<Polarity>& /*successors*/) {}

    PolaritySet affected(const Rules& rules) const { return rules.polarities.chosen(polarity); }
    /// The one that it names, or else the first.
    const PolarityRow& polarityIn(const PolarityTable& table) const {
        return table[table.find(polarity).value_or(Polarity::first)];
    }
    Point position() const { return {x, y}; }

    void moveTo(Point point) {
        x = point.x;
        y = point.y;
    }

    /// The tile at this offset from its own.
    Tile tileAt(const TileGrid& grid, Tile offset = Tile(0)) const {
        return grid.wrap(grid.tileOf(position()) + offset);
    }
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
    bool throughWalls = false;
    /// What it acts on, or for a polar kind what it makes. Kinds with no such parameter leave it at "all".
    std::string polarity{polarity_words::all};
};

/// A gizmo that lies on tiles, where others can find it through the TileMap. It is drawn from the centre of its
/// own.
class TileGizmo : public Gizmo {
public:
    /// Where two lie on one tile, a solid one hides one that is not.
    virtual bool solid() const = 0;
    /// Another gizmo has run into it.
    virtual void hit(Surroundings& surroundings) = 0;

    /// As offsets from its own. layOut() sets them at first, and after that TileMap::place().
    std::vector<Tile> tiles;
};

struct EventInfo {
    std::string_view name;
    std::string_view help;
};

struct GizmoMaker {
    /// Copies a gizmo, or makes a default one from null.
    std::shared_ptr<Gizmo> (*copy)(const Gizmo* original);
    /// Whether the kind has a react() of its own, and so may move.
    bool reacts;
};

struct GizmoKind {
    std::string_view name;
    std::string_view help;
    /// The key that places it, as on a US keyboard. With two, it is polar: each gives it one of the brush's two
    /// polarities.
    std::string_view keys;
    /// Its own, beside commonGizmoParameters().
    std::vector<Parameter<Gizmo>> parameters;
    /// What it remembers and reports: every member that a step changes.
    std::vector<Parameter<Gizmo>> live;
    /// The keys of the live values that are logged. The first is also plotted.
    std::vector<std::string_view> readings{};
    std::vector<EventInfo> events{};
    /// Always makeGizmo<Kind>.
    GizmoMaker make;

    bool polar() const { return keys.size() == 2; }
    /// The common parameters, then its own.
    std::vector<Parameter<Gizmo>> allParameters() const;
    /// In any letter case. Both throw an InputError for an unknown key.
    const Parameter<Gizmo>& parameter(std::string_view key) const;
    const Parameter<Gizmo>& parameterOrLiveValue(std::string_view key) const;
};

template <class Kind>
inline constexpr GizmoMaker makeGizmo{
    .copy = [](const Gizmo* original) -> std::shared_ptr<Gizmo> {
        return original ? std::make_shared<Kind>(*static_cast<const Kind*>(original))
                        : std::make_shared<Kind>();
    },
    .reacts = !std::is_same_v<decltype(&Kind::react), decltype(&Gizmo::react)>};

Parameters<Gizmo> commonGizmoParameters();
inline constexpr ParameterInfo radiusInfo{
    .key = "radius", .unit = "units", .help = "How far it reaches.", .slider = {1, 400}};
/// For a polar kind.
Parameter<Gizmo> polarityParameter(std::string_view help);
/// For a kind that acts on one polarity or on all.
Parameter<Gizmo> affectedParameter();

/// A credit dips under 0 by rounding, and holds up to the largest rate times the longest step.
inline constexpr ParameterInfo creditInfo{
    .key = "credit", .help = "Particles saved up.", .valid = {-1, 1e13}, .inner = true};
/// For what only ever counts up.
inline constexpr Interval anyTotal{0, 0x1p53};

/// Tops up a credit for one step, and returns the whole particles that are due. The caller subtracts what it
/// uses.
std::size_t accrue(double& credit, double rate, double timestep);

} // namespace manafield
