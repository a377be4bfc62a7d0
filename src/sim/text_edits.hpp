// Changes to a running scene, from keys and values as --set takes them. All throw an InputError for a mistake.
#pragma once

#include "sim/commands.hpp"

namespace manafield {

/// A parameter, or "name".
Edit editToSet(const AnyGizmo& gizmo, std::string_view key, std::string_view text);
/// Such as rules.range, world.width, defaults.eater.target or gizmo.NAME.rate.
Command commandToSet(const Scene& scene, std::string_view key, std::string_view text);

} // namespace manafield
