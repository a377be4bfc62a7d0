#pragma once

#include "gizmos/tile_map.hpp"
#include "sim/births.hpp"
#include "sim/events.hpp"

namespace manafield {

/// The gizmos' side of one step: it gathers what they ask into one Request, and hands each its part of the
/// Report.
class GizmoStep final : private Surroundings {
public:
    GizmoStep(State& state, Events& events, std::shared_ptr<const WallMap> walls);

    const Request& request() const { return request_; }
    /// Counts what was removed, and lets the gizmos and regrowth react.
    void react(const Report& report);
    Births& births() { return births_; }

private:
    struct ActiveGizmo {
        Gizmo* gizmo = nullptr;
        Cause cause;
        Asks asks;
    };

    std::vector<Answers> answersTo(const Report& report);
    void announceFates(const Report& report);

    const Torus& world() const override { return state_.scene.world; }
    double timestep() const override { return state_.scene.rules.timestep; }
    const PolarityTable& polarities() const override { return state_.scene.rules.polarities; }
    KeyedRandom randomForSpawn() const override { return births_.random(); }
    KeyedRandom randomFor(const Gizmo& gizmo) const override {
        return KeyedRandom(state_.scene.seed + 1).keyed(state_.step).keyed(gizmo.id);
    }
    void spawn(Point from, Point offset, Polarity polarity) override;
    void announce(const Gizmo& gizmo, std::string_view event, Point at, std::size_t count) override;
    Point travel(Point from, Point offset) const override;
    bool buried(Point point) const override {
        return walls_ && !throughWalls_ && walls_->blocks(world().placeOf(point));
    }
    TileMap& tileMap() override { return tileMap_; }

    State& state_;
    Events& events_;
    Births births_{state_};
    TileMap tileMap_{state_.scene.world, state_.scene.walls};
    std::vector<ActiveGizmo> active_;
    Request request_;
    std::shared_ptr<const WallMap> walls_;
    /// Of the gizmo that is reacting.
    bool throughWalls_ = false;
    /// That of the last spawn, with where it is and how far it looks, since a gizmo spawns many from one point.
    std::optional<Eye> eye_;
    Disc eyeDisc_;
};

} // namespace manafield
