#pragma once

#include "view/field_map.hpp"

namespace manafield {

/// All that drawing needs of one moment, copied out of a simulation.
struct Sight {
    Sight(Simulation& simulation, const Display& display)
        : state(simulation.state()), places(simulation.engine().places()), map(simulation, display),
          trails(display.trails) {}

    State state;
    Places places;
    FieldMap map;
    bool trails;
};

} // namespace manafield
