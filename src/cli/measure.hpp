// What measure, sweep and tune share.
#pragma once

#include "cli/options.hpp"
#include "cli/summary.hpp"

namespace manafield::cli {

Json jsonOf(const Refill& refill);
void printFigures(const Refill& refill);
/// By the names of their terrains.
Json jsonOf(std::span<const Refill> terrains);
void printFigures(std::span<const Refill> terrains);

} // namespace manafield::cli
