#include "gizmos/gizmo.hpp"

namespace manafield {

namespace {

struct Emitter final : Gizmo {
    double rate = 30;
    double radius = 2;

    double credit = 0;
    bool paused = false;

    Asks ask(double timestep) override {
        due_ = accrue(credit, rate, timestep);
        return {.births = due_};
    }

    void react(const Answers& answers, Surroundings& surroundings) override {
        // Even with no radius, a particle must not be born on top of the one before.
        const double spread = std::max(radius, longestNudge / 2);
        for (std::size_t i = 0; i < answers.births; ++i)
            surroundings.spawn(position() + surroundings.dice().inRing(0, spread), polarity);
        credit -= static_cast<double>(answers.births);
        paused = due_ > 0 && answers.births == 0;
    }

    void draw(Sketch& sketch) const override {
        sketch.pen(palette::of(polarity), paused ? 0.6f : 1);
        sketch.reach(radius);
        sketch.plate(10);
        sketch.sign(polarity, {0, 0}, 4.5f);
        if (paused) {
            sketch.pen(palette::text);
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
                                                   .grain = 1}),
                           member<&Emitter::radius>({.key = "radius",
                                                     .unit = "units",
                                                     .help = "Particles appear at random points of this disc.",
                                                     .slider = {0, 400}})},
            .live = {member<&Emitter::credit>({.key = "credit", .help = "Particles saved up."}),
                     member<&Emitter::paused>({.key = "paused", .help = "The limit held it back."})},
            .make = makeGizmo<Emitter>};
}

} // namespace manafield
