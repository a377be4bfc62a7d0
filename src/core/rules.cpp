#include "core/rules.hpp"
#include "core/errors.hpp"
#include <fmt/format.h>

namespace manafield {

double Rules::fullStrength() const {
    double own = 1;
    for (const Polarity polarity : polarities.all())
        own = std::max(own, std::abs(coupling(polarity, polarity)));
    return std::max(strength * own, core > 0 ? coreStrength : 0);
}

bool Rules::onlyRepel(PolaritySet present) const {
    for (const Polarity own : polarities.all())
        for (const Polarity other : polarities.all())
            if (isAmong(own, present) && isAmong(other, present) &&
                (coupling(own, other) != 1 || polarities[own].meets[other] || polarities[own].lifetime > 0))
                return false;
    return core == 0;
}

void requireSound(const Rules& rules) {
    requireValid(ruleParameters(), rules);
    if (kindOf(rules.law).beginsAtCore && rules.core >= rules.range)
        throw InputError(
            fmt::format("core must be under range for the {} law, but core is {:g} and range is {:g}",
                        kindOf(rules.law).name, rules.core, rules.range));
    for (const Polarity polarity : rules.polarities.all())
        rules.polarities.requireDistinctNumber(polarity);
}

Parameters<Rules> ruleParameters() {
    static const auto table = std::to_array<Parameter<Rules>>({
        member<&Rules::law>(
            {.key = "law", .help = "How the force falls with distance.", .choices = lawNames()}),
        member<&Rules::strength>({.key = "strength",
                                  .unit = "units/s",
                                  .help = "The most speed that the law gives a pair.",
                                  .slider = {0.01, 6000},
                                  .grainExponent = -1}),
        member<&Rules::range>(
            {.key = "range",
             .unit = "units",
             .help = "The distance that the law is scaled to. A larger range reaches further.",
             .valid = anyPositive,
             .slider = {1, 150}}),
        member<&Rules::falloff>({.key = "falloff",
                                 .help = "The exponent of the power law.",
                                 .valid = anyExponent,
                                 .slider = {0.5, 6},
                                 .scale = SliderScale::linear}),
        member<&Rules::core>(
            {.key = "core",
             .unit = "units",
             .help = "Any two particles nearer than this also push each other away. 0 turns it off.",
             .slider = {0, 60},
             .scale = SliderScale::linear}),
        member<&Rules::coreStrength>({.key = "core_strength",
                                      .unit = "units/s",
                                      .help = "The speed that the core gives a touching pair.",
                                      .slider = {0.01, 6000},
                                      .grainExponent = -1}),
        member<&Rules::attraction>(
            {.key = "attraction",
             .unit = "x force",
             .help = "Multiplies every push that is a pull, such as that between positive and negative.",
             .slider = {0, 3},
             .scale = SliderScale::linear}),
        member<&Rules::annihilation>(
            {.key = "annihilation",
             .unit = "units",
             .help =
                 "Particles this close can meet. Positive and negative then delete each other. 0 turns it off.",
             .slider = {0, 30},
             .scale = SliderScale::linear,
             .grainExponent = -0.5}),
        member<&Rules::meetingTime>({.key = "meeting_time",
                                     .unit = "s",
                                     .help = "How long two particles are close, on average, before they meet.",
                                     .slider = {0, 10}}),
        member<&Rules::maxSpeed>(
            {.key = "max_speed", .unit = "units/s", .help = "No particle moves faster.", .slider = {1, 5000}}),
        member<&Rules::inertia>({.key = "inertia", .help = "Particles keep their velocity from step to step."}),
        member<&Rules::momentum>({.key = "momentum",
                                  .help = "The share of its velocity that a particle keeps each step while "
                                          "inertia is on.",
                                  .valid = {0, 1}}),
        member<&Rules::limit>({.key = "limit",
                               .unit = "particles",
                               .help = "Emitters and regrowth pause at this count. Nothing is deleted.",
                               .valid = anyCount,
                               .slider = {100, 4e6},
                               .grainExponent = 1}),
        member<&Rules::regrowth>({.key = "regrowth",
                                  .unit = "per s",
                                  .help = "Particles of the first polarity, born at random places.",
                                  .slider = {0, 1e5},
                                  .grainExponent = 1}),
        member<&Rules::crowding>({.key = "crowding",
                                  .help = "Softens the push where particles are so dense that they would "
                                          "overshoot and never settle."}),
        member<&Rules::tolerance>({.key = "tolerance",
                                   .help = "The relative error that fast solvers may make in the push.",
                                   .valid = {1e-4, 0.1},
                                   .slider = {1e-4, 0.1}}),
        member<&Rules::timestep>({.key = "timestep",
                                  .unit = "s",
                                  .help = "The simulated time of one step.",
                                  .valid = {1e-6, 1000},
                                  .slider = {1.0 / 480, 0.1}}),
    });
    return table;
}

} // namespace manafield
