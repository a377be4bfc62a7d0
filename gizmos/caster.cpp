#include "gizmos/gizmo.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

struct Caster final : Gizmo {
    double radius = 100;
    std::size_t cost = 20;
    std::size_t minimum = 0;
    double period = 2;

    double power = 0;
    std::uint64_t casts = 0;
    double wait = 0;

    Asks ask(const Rules& rules) override {
        wait = std::min(wait, period); // the period may have been shortened
        if (!due(rules.timestep))
            return {};
        return {.take = Taker{{position(), radius, affected(rules)}, cost, minimum}};
    }

    void react(const Answers& answers, Surroundings& surroundings) override {
        if (due(surroundings.timestep())) {
            power = static_cast<double>(answers.taken.total()) / static_cast<double>(cost);
            ++casts;
            surroundings.announce(*this, "cast", position(), answers.taken.total());
            wait = std::max(wait + period, 0.0); // what a cast was late by is made up, so the rate is exact
        }
        wait -= surroundings.timestep();
    }

    void draw(Sketch& sketch) const override {
        const glm::vec3 gold(1.0f, 0.93f, 0.55f);
        sketch.pen(gold);
        sketch.reach(radius);
        sketch.plate(11);
        sketch.gauge(15.5, casts > 0 ? 1 - wait / std::max(period, 1e-9) : 0);
        sketch.pen(gold, casts > 0 ? 0.3f + 0.7f * static_cast<float>(power) : 1);
        sketch.line({2.5f, -6}, {-3, 0.8f}); // a bolt
        sketch.line({-3, 0.8f}, {3, -0.8f});
        sketch.line({3, -0.8f}, {-2.5f, 6});
    }

    std::string caption() const override { return casts > 0 ? fmt::format("{:.0f}%", 100 * power) : ""; }

private:
    bool due(double timestep) const { return wait <= 1e-3 * timestep; }
};

} // namespace

GizmoKind casterKind() {
    return {
        .name = "caster",
        .help = "Casts again and again, and pays for each cast with the nearest particles.",
        .keys = "6",
        .parameters = {member<&Caster::radius>(radiusInfo),
                       member<&Caster::cost>({.key = "cost",
                                              .unit = "particles",
                                              .help = "What a cast at full power takes.",
                                              .valid = {1, anyCount.high},
                                              .slider = {1, 1e4},
                                              .grainExponent = 1}),
                       member<&Caster::minimum>({.key = "minimum",
                                                 .unit = "particles",
                                                 .help = "With fewer in reach, a cast fails and takes nothing.",
                                                 .valid = anyCount,
                                                 .slider = {0, 1e4},
                                                 .grainExponent = 1}),
                       member<&Caster::period>({.key = "period",
                                                .unit = "s",
                                                .help = "The time between casts. The first is at its start.",
                                                .slider = {0.05, 60}}),
                       affectedParameter()},
        .live = {member<&Caster::power>({.key = "power",
                                         .help = "The share of its cost that its last cast got.",
                                         .valid = {0, 1}}),
                 member<&Caster::casts>({.key = "casts", .help = "How often it has cast.", .valid = anyTotal}),
                 member<&Caster::wait>({.key = "wait",
                                        .unit = "s",
                                        .help = "The time until its next cast.",
                                        .valid = anyCoordinate})},
        .readings = {"power"},
        .events = {{"cast", "A caster casts, and gets `count` particles."}},
        .make = makeGizmo<Caster>};
}

} // namespace manafield
