#pragma once

#include "core/parameter.hpp"

namespace manafield {

enum class HeatMap : std::uint8_t { off, density, polarity };

/// How a scene is shown. The simulation never reads it.
struct Overlays {
    HeatMap heatMap = HeatMap::off;
    bool arrows = false;
    bool trails = false;
    bool plots = false;

    bool operator==(const Overlays&) const = default;
};

Parameters<Overlays> overlayParameters();

} // namespace manafield
