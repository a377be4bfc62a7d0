#include "gizmos/gizmo.hpp"

namespace manafield {

namespace {

struct Pusher final : Gizmo {
    double length = 400;
    double width = 200;
    double angle = 0;
    double speed = 180;

    Asks ask(const Rules& rules) override {
        return {.forceField = Stream{position(), direction(), length, width, speed, affected(rules)}};
    }

    void draw(Sketch& sketch) const override {
        sketch.pen({0.45f, 0.9f, 0.9f});
        sketch.reach(direction() * (-length / 2), direction() * (length / 2), width);
        sketch.plate(12);
        for (const double along : {0.5, 6.5})
            sketch.chevron(direction() * along, direction(), 5.5);
    }

private:
    Point direction() const { return heading(angle / 360); }
};

} // namespace

GizmoKind pusherKind() {
    return {.name = "pusher",
            .help = "Blows the particles in its rectangle one way.",
            .keys = "4",
            .parameters = {member<&Pusher::length>({.key = "length",
                                                    .unit = "units",
                                                    .help = "The rectangle's size along the wind.",
                                                    .slider = {10, 2000}}),
                           member<&Pusher::width>({.key = "width",
                                                   .unit = "units",
                                                   .help = "The rectangle's size across the wind.",
                                                   .slider = {10, 2000}}),
                           member<&Pusher::angle>({.key = "angle",
                                                   .unit = "degrees",
                                                   .help = "Where it blows: 0 is right, and 90 is down.",
                                                   .valid = anyCoordinate,
                                                   .slider = {-180, 180},
                                                   .scale = SliderScale::linear,
                                                   .aims = true}),
                           member<&Pusher::speed>({.key = "speed",
                                                   .unit = "units/s",
                                                   .help = "How hard it blows.",
                                                   .slider = {0, 2000},
                                                   .drives = true}),
                           affectedParameter()},
            .live = {},
            .make = makeGizmo<Pusher>};
}

} // namespace manafield
