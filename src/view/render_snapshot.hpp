#pragma once

#include "view/density_map.hpp"

namespace manafield {

/// All that drawing needs of one moment, copied out of a simulation.
struct RenderSnapshot {
    RenderSnapshot(Simulation& simulation, const Overlays& overlays)
        : state(simulation.state()), places(simulation.engine().places()), map(simulation, overlays),
          trails(overlays.trails) {}

    State state;
    Places places;
    DensityMap map;
    bool trails;
};

} // namespace manafield
