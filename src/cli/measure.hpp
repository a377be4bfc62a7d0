// What measure, sweep and tune share.
#pragma once

#include "cli/options.hpp"
#include "cli/summary.hpp"

namespace manafield::cli {

Json jsonOf(const Refill& refill);
void printFigures(const Refill& refill);

} // namespace manafield::cli
