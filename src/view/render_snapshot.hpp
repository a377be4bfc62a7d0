#pragma once

#include "view/density_map.hpp"

namespace manafield {

/// All that drawing needs of one moment, copied out of a simulation.
struct RenderSnapshot {
    RenderSnapshot(Simulation& simulation, const Overlays& overlays)
        : state(simulation.state()), dots(simulation.engine().dots()), map(simulation, overlays),
          trails(overlays.trails) {}

    State state;
    Dots dots;
    DensityMap map;
    bool trails;
};

} // namespace manafield
