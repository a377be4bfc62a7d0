// One field, inward and outward.
#include "gizmos/gizmo.hpp"

namespace manafield {

namespace {

struct Radial : Gizmo {
    double strength = 8000;
    double core = 15;
    double falloff = 1;

    void drawStar(Sketch& sketch, glm::vec3 colour, bool inward) const {
        sketch.pen(colour);
        sketch.reach(core);
        sketch.plate(7);
        sketch.dot({0, 0}, 3);
        for (const double turns : {0.125, 0.375, 0.625, 0.875})
            sketch.chevron(heading(turns) * (inward ? 12.0 : 17.0), heading(turns) * (inward ? -1.0 : 1.0),
                           4.8);
    }
};

struct Attractor final : Radial {
    Asks ask(const Rules& rules) override {
        return {.forceField = Pull{position(), strength, core, falloff, affected(rules)}};
    }
    void draw(Sketch& sketch) const override { drawStar(sketch, {0.82f, 0.72f, 1.0f}, true); }
};

struct Repulsor final : Radial {
    Repulsor() {
        strength = 30000;
        core = 10;
        falloff = 1.5;
    }

    Asks ask(const Rules& rules) override {
        return {.forceField = Pull{position(), -strength, core, falloff, affected(rules)}};
    }
    void draw(Sketch& sketch) const override { drawStar(sketch, {0.55f, 0.95f, 0.7f}, false); }
};

std::vector<Parameter<Gizmo>> radialParameters() {
    return {member<&Radial::strength>({.key = "strength",
                                       .help = "The field is strength / distance^falloff, in units/s.",
                                       .slider = {10, 1e6},
                                       .drives = true}),
            member<&Radial::core>({.key = "core",
                                   .unit = "units",
                                   .help = "Inside this, the field fades to zero at the centre.",
                                   .slider = {1, 400}}),
            member<&Radial::falloff>({.key = "falloff",
                                      .help = "How steeply the field falls with distance.",
                                      .valid = anyExponent,
                                      .slider = {0, 4},
                                      .scale = SliderScale::linear}),
            affectedParameter()};
}

} // namespace

GizmoKind attractorKind() {
    return {.name = "attractor",
            .help = "Draws in particles.",
            .keys = "2",
            .parameters = radialParameters(),
            .live = {},
            .make = makeGizmo<Attractor>};
}

GizmoKind repulsorKind() {
    return {.name = "repulsor",
            .help = "Drives away particles.",
            .keys = "3",
            .parameters = radialParameters(),
            .live = {},
            .make = makeGizmo<Repulsor>};
}

} // namespace manafield
