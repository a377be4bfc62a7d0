#include "gizmos/gizmo.hpp"

namespace manafield {

namespace {

struct Emitter final : Gizmo {
    double rate = 30;
    double radius = 2;

    double credit = 0;
    bool paused = false;
    double held = 0;

    Emitter() { polarity = ""; }

    Asks ask(const Rules& rules) override {
        due_ = accrue(credit, rate, rules.timestep);
        return {.births = due_};
    }

    void react(const Answers& answers, Surroundings& surroundings) override {
        // Even with no radius, a particle must not be born on top of the one before.
        const double spread = std::max(radius, longestNudge / 2);
        const std::size_t births = surroundings.buried(position()) ? 0 : answers.births;
        for (std::size_t i = 0; i < births; ++i)
            surroundings.spawn(position(), surroundings.randomForSpawn().inRing(0, spread),
                               surroundings.polarities().named(polarity));
        credit -= static_cast<double>(births);
        paused = due_ > 0 && births == 0;
        if (due_ > 0)
            held = std::lerp(held, paused ? 1.0 : 0.0, 0.1);
    }

    void draw(Sketch& sketch) const override {
        // At the limit, births come and go from step to step. Drawing `paused` itself would flicker.
        sketch.pen(sketch.polarityColour(), 1 - 0.35f * static_cast<float>(held));
        sketch.reach(radius);
        sketch.plate(10);
        sketch.sign(polarity, {0, 0}, 4.5f);
        if (held > 0.85) {
            sketch.pen(colours::text);
            sketch.line({14, -15}, {14, -8});
            sketch.line({18, -15}, {18, -8});
            return;
        }
        for (int ray = 0; ray < 8; ++ray)
            sketch.line(heading(ray / 8.0) * 13.5, heading(ray / 8.0) * 16.5);
    }

private:
    std::size_t due_ = 0;
};

} // namespace

GizmoKind emitterKind() {
    return {.name = "emitter",
            .help = "Spawns particles, and pauses while the count is at the limit.",
            .keys = "=-",
            .parameters = {polarityParameter("What it spawns."),
                           member<&Emitter::rate>({.key = "rate",
                                                   .unit = "per s",
                                                   .help = "How fast it spawns.",
                                                   .slider = {0, 1e5},
                                                   .grainExponent = 1}),
                           member<&Emitter::radius>({.key = "radius",
                                                     .unit = "units",
                                                     .help = "Particles appear at random points of this disc.",
                                                     .slider = {0, 400}})},
            .live = {member<&Emitter::credit>(creditInfo),
                     member<&Emitter::paused>({.key = "paused", .help = "The limit or a wall held it back."}),
                     member<&Emitter::held>({.key = "held",
                                             .help = "The share of recent steps in which it was paused.",
                                             .valid = {0, 1},
                                             .inner = true})},
            .make = makeGizmo<Emitter>};
}

} // namespace manafield
