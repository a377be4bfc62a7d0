#include "sim/display.hpp"

#include <array>

namespace manafield {

Parameters<Display> displayParameters() {
    static constexpr std::array<std::string_view, 3> heatMapNames{"off", "density", "polarity"};
    static const auto table = std::to_array<Parameter<Display>>({
        member<&Display::heatMap>(
            {.key = "heat_map",
             .help = "Colours the world by its density, or by positive less negative density.",
             .choices = heatMapNames}),
        member<&Display::arrows>({.key = "arrows", .help = "Arrows show the mean velocity around them."}),
        member<&Display::trails>(
            {.key = "trails", .help = "Particles leave a glow that fades within a second."}),
        member<&Display::plots>({.key = "plots", .help = "The window plots the last half minute."}),
    });
    return table;
}

} // namespace manafield
