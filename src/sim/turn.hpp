#pragma once

#include "sim/births.hpp"

namespace manafield {

/// The gizmos' side of one step: it gathers what they ask into one Request, and deals the Report back out.
class Turn {
public:
    explicit Turn(State& state);

    const Request& request() const { return request_; }
    /// Counts what was removed, and lets the gizmos and regrowth react.
    void react(const Report& report, Births& births);

private:
    struct Player {
        AnyGizmo* gizmo = nullptr;
        Asks asks;
    };

    std::vector<Answers> deal(const Report& report);

    State& state_;
    std::vector<Player> players_;
    Request request_;
};

} // namespace manafield
