#pragma once

#include "sim/births.hpp"
#include "sim/board.hpp"
#include "sim/events.hpp"

namespace manafield {

/// The gizmos' side of one step: it gathers what they ask into one Request, and deals the Report back out.
class Turn final : private Surroundings {
public:
    Turn(State& state, Events& events, std::shared_ptr<const WallField> walls);

    const Request& request() const { return request_; }
    /// Counts what was removed, and lets the gizmos and regrowth react.
    void react(const Report& report);
    Births& births() { return births_; }

private:
    struct Player {
        AnyGizmo* gizmo = nullptr;
        Asks asks;
    };

    std::vector<Answers> deal(const Report& report);
    void announceLosses(const Report& report);
    /// `key` sets how near a wall it stops.
    Point slide(Point from, Point offset, std::uint32_t key) const;

    const Torus& world() const override { return state_.scene.world; }
    double timestep() const override { return state_.scene.rules.timestep; }
    Dice dice() const override { return births_.dice(); }
    void spawn(Point from, Point offset, Polarity polarity) override;
    void announce(std::string_view event, Point at, std::size_t count) override;
    Dice luck() const override {
        return Dice(state_.scene.seed + 1).keyed(state_.step).keyed((*reacting_)->id);
    }
    Point travel(Point from, Point offset) const override { return slide(from, offset, 0); }
    const TileGrid& grid() const override { return board_.grid(); }
    Occupant at(Tile tile) override;
    bool walled() const override { return !state_.scene.walls.empty(); }
    bool wallAt(Tile tile) const override { return board_.wallAt(tile); }
    std::optional<Point> nearestMeal(Point from) const override;
    void occupy(Tile tile, std::vector<Tile> tiles) override {
        board_.move(*reacting_, grid().centreOf(tile), std::move(tiles));
    }
    void strike(Tile tile) override;

    State& state_;
    Events& events_;
    Births births_{state_};
    Board board_{state_};
    AnyGizmo* reacting_ = nullptr;
    std::vector<Player> players_;
    Request request_;
};

} // namespace manafield
