#pragma once

#include "core/random.hpp"
#include "core/tiles.hpp"

namespace manafield {

class Gizmo;

/// What is on a tile.
struct Occupant {
    bool wall = false;
    const Gizmo* gizmo = nullptr;

    bool empty() const { return !wall && !gizmo; }
    /// A wall, or a gizmo that cannot be eaten.
    bool solid() const;
};

/// What a gizmo may use while it reacts.
class Surroundings {
public:
    virtual const Torus& world() const = 0;
    virtual double timestep() const = 0;
    /// Keyed to the next particle to be spawned.
    virtual Dice dice() const = 0;
    /// Keyed to this gizmo and this step.
    virtual Dice luck() const = 0;
    /// The particle travels by the offset, and so is never born beyond a wall.
    virtual void spawn(Point from, Point offset, Polarity polarity) = 0;
    /// One of the events that its kind lists.
    virtual void announce(std::string_view event, Point at, std::size_t count = 1) = 0;
    /// Where a move ends, if it slides along the walls that it meets.
    virtual Point travel(Point from, Point offset) const = 0;

    virtual const TileGrid& grid() const = 0;
    virtual Occupant at(Tile tile) = 0;
    virtual bool walled() const = 0;
    /// Quicker than at(), where gizmos do not matter.
    virtual bool wallAt(Tile tile) const = 0;
    /// Of the gizmos that can be eaten, anywhere.
    virtual std::optional<Point> nearestMeal(Point from) const = 0;
    /// Moves this gizmo to a tile, and gives it these, as offsets from there.
    virtual void occupy(Tile tile, std::vector<Tile> tiles) = 0;
    /// Removes the wall on a tile, or else hits the gizmo there.
    virtual void strike(Tile tile) = 0;

    /// Moves this gizmo to a random place where its tiles, and `ahead` of its own, are empty, and which no wall
    /// cuts off from `from`. False, with nothing changed, if a few tries find none.
    bool occupyAnywhere(Point from, const std::vector<Tile>& tiles, std::span<const Tile> ahead = {});

protected:
    ~Surroundings() = default;
};

} // namespace manafield
