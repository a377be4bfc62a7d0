// What becomes of all that names a polarity when the table changes.
#pragma once

#include "sim/scene.hpp"

namespace manafield {

/// What each polarity of a table becomes in the one that replaces it, or none.
using Successors = ByPolarity<Polarity>;

/// Each keeps its place in the table.
Successors inPlace(const PolarityTable& table);

/// Each goes to its namesake, or else by its place, round and round a shorter table.
Successors byName(const PolarityTable& from, const PolarityTable& to);

/// As PolarityTable::remove() moves them.
Successors without(const PolarityTable& table, Polarity gone);

/// Gives the scene these rules, and has its terrain, fills and gizmos follow their polarities. Those that name
/// one with no successor are removed.
void useRules(Scene& scene, const Rules& rules, const Successors& successors);

} // namespace manafield
