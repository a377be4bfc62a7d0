#include "gizmos/gizmo.hpp"

namespace manafield {

namespace {

struct Attractor final : Gizmo {
    double strength = 8000;
    double core = 15;
    double falloff = 1;

    Asks ask(double /*timestep*/) override { return {.field = Field{position(), strength, core, falloff}}; }

    void draw(Sketch& sketch) const override {
        sketch.pen({0.82f, 0.72f, 1.0f});
        sketch.reach(core);
        sketch.plate(12);
        sketch.dot({0, 0}, 1.8f);
        for (int arrow = 0; arrow < 4; ++arrow)
            for (const double side : {-0.065, 0.065})
                sketch.line(heading(arrow / 4.0) * 5.0, heading(arrow / 4.0 + side) * 8.0);
    }
};

} // namespace

GizmoKind attractorKind() {
    return {
        .name = "attractor",
        .help = "Draws in particles of both polarities.",
        .keys = "2",
        .parameters = {member<&Attractor::strength>(
                           {.key = "strength",
                            .help = "The pull is strength / distance^falloff, in units/s.",
                            .slider = {10, 1e6}}),
                       member<&Attractor::core>({.key = "core",
                                                 .unit = "units",
                                                 .help = "Inside this, the pull fades to zero at the centre.",
                                                 .slider = {1, 400}}),
                       member<&Attractor::falloff>({.key = "falloff",
                                                    .help = "How steeply the pull falls with distance.",
                                                    .valid = anyExponent,
                                                    .slider = {0, 4},
                                                    .scale = SliderScale::linear})},
        .live = {},
        .make = makeGizmo<Attractor>};
}

} // namespace manafield
