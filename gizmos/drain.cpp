#include "gizmos/gizmo.hpp"

namespace manafield {

namespace {

struct Drain final : Gizmo {
    double radius = 100;
    double rate = 2;

    double credit = 0;
    std::uint64_t drained = 0;

    Asks ask(const Rules& rules) override {
        return {.take = Taker{{position(), radius, affected(rules)}, accrue(credit, rate, rules.timestep)}};
    }

    void react(const Answers& answers, Surroundings& /*surroundings*/) override {
        credit -= static_cast<double>(answers.taken.total());
        drained += answers.taken.total();
    }

    void draw(Sketch& sketch) const override {
        sketch.pen({0.95f, 0.6f, 0.85f});
        sketch.reach(radius);
        sketch.plate(12);
        for (const glm::vec2 end : {glm::vec2(6, -4), {3.8f, 0.5f}, {1.4f, 5}}) // a funnel
            sketch.line({-end.x, end.y}, end);
    }
};

} // namespace

GizmoKind drainKind() {
    return {
        .name = "drain",
        .help = "Takes the nearest particles at a steady rate.",
        .keys = "5",
        .parameters = {member<&Drain::radius>(radiusInfo),
                       member<&Drain::rate>({.key = "rate",
                                             .unit = "per s",
                                             .help = "How fast it takes.",
                                             .slider = {0, 1e4},
                                             .grainExponent = 1}),
                       affectedParameter()},
        .live = {member<&Drain::credit>(creditInfo), member<&Drain::drained>({.key = "drained",
                                                                              .unit = "particles",
                                                                              .help = "All that it has taken.",
                                                                              .valid = anyTotal})},
        .make = makeGizmo<Drain>};
}

} // namespace manafield
