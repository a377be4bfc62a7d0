#include "core/rules.hpp"

namespace manafield {

Parameters<Rules> ruleParameters() {
    static const auto table = std::to_array<Parameter<Rules>>({
        member<&Rules::law>(
            {.key = "law", .help = "How the force falls with distance.", .choices = lawNames()}),
        member<&Rules::strength>({.key = "strength",
                                  .unit = "units/s",
                                  .help = "The speed that a touching pair gives each other.",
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
        member<&Rules::attraction>({.key = "attraction",
                                    .unit = "x force",
                                    .help = "The pull between opposite particles, as a multiple of the force "
                                            "between like ones.",
                                    .slider = {0, 3},
                                    .scale = SliderScale::linear}),
        member<&Rules::annihilation>(
            {.key = "annihilation",
             .unit = "units",
             .help = "Opposite particles this close delete each other. 0 turns it off.",
             .slider = {0, 30},
             .scale = SliderScale::linear,
             .grainExponent = -0.5}),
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
                                  .help = "Positive particles born at random places.",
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
