#pragma once

#include "core/polarities.hpp"
#include "core/random.hpp"
#include "core/torus.hpp"

namespace manafield {

class Gizmo;
class TileMap;

/// What a gizmo may use while it reacts.
class Surroundings {
public:
    virtual const Torus& world() const = 0;
    virtual double timestep() const = 0;
    virtual const PolarityTable& polarities() const = 0;
    /// Keyed to the next particle to be spawned.
    virtual KeyedRandom randomForSpawn() const = 0;
    /// Keyed to a gizmo and this step.
    virtual KeyedRandom randomFor(const Gizmo& gizmo) const = 0;
    /// If the offset leads out of sight, the particle is born at a nearer point that is in sight.
    virtual void spawn(Point from, Point offset, Polarity polarity) = 0;
    /// One of the events that the gizmo's kind lists.
    virtual void announce(const Gizmo& gizmo, std::string_view event, Point at, std::size_t count = 1) = 0;
    /// Where a move ends, if it slides along the walls that it meets.
    virtual Point travel(Point from, Point offset) const = 0;
    /// Whether a wall covers the point, and the gizmo cannot reach through it.
    virtual bool buried(Point point) const = 0;
    virtual TileMap& tileMap() = 0;

protected:
    ~Surroundings() = default;
};

} // namespace manafield
