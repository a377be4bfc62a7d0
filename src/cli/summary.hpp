#pragma once

#include "sim/simulation.hpp"

#include <nlohmann/json.hpp>

namespace manafield::cli {

using Json = nlohmann::ordered_json;

/// The --json object of `run` and of the window.
Json summaryOf(const Simulation& simulation, double millisecondsPerStep);
Json jsonOf(const Plan& plan);
void print(const Json& json);

/// Tells the user if the solver that they forced is not the one in use.
void warnOfSolver(const Simulation& simulation);

} // namespace manafield::cli
