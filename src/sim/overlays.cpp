#include "sim/overlays.hpp"

#include <array>

namespace manafield {

Parameters<Overlays> overlayParameters() {
    static constexpr std::array<std::string_view, 3> heatMapNames{"off", "density", "polarity"};
    static const auto table = std::to_array<Parameter<Overlays>>({
        member<&Overlays::heatMap>(
            {.key = "heat_map",
             .help = "Colours the world by its density, or by the polarities that are there.",
             .choices = heatMapNames}),
        member<&Overlays::arrows>({.key = "arrows", .help = "Arrows show the mean velocity around them."}),
        member<&Overlays::trails>(
            {.key = "trails", .help = "Particles leave a glow that fades within a second."}),
        member<&Overlays::plots>({.key = "plots", .help = "The window plots the last half minute."}),
    });
    return table;
}

} // namespace manafield
