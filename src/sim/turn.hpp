#pragma once

#include "sim/births.hpp"
#include "sim/events.hpp"

namespace manafield {

/// The gizmos' side of one step: it gathers what they ask into one Request, and deals the Report back out.
class Turn final : private Surroundings {
public:
    Turn(State& state, Events& events);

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

    const Torus& world() const override { return state_.scene.world; }
    double timestep() const override { return state_.scene.rules.timestep; }
    Dice dice() const override { return births_.dice(); }
    void spawn(Point at, Polarity polarity) override { births_.add(world().placeOf(at, polarity)); }
    void announce(std::string_view event, Point at, std::size_t count) override;

    State& state_;
    Events& events_;
    Births births_{state_};
    const Gizmo* reacting_ = nullptr;
    std::vector<Player> players_;
    Request request_;
};

} // namespace manafield
