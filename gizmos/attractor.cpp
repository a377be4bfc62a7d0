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
        sketch.plate(7);
        sketch.dot({0, 0}, 3);
        for (const double turns : {0.125, 0.375, 0.625, 0.875}) // four arrowheads that point inward
            for (const double side : {-0.045, 0.045})
                sketch.line(heading(turns) * 12.0, heading(turns + side) * 17.0);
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
