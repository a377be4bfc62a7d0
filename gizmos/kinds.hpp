#pragma once

#include "gizmos/any_gizmo.hpp"

namespace manafield {

std::span<const GizmoKind> gizmoKinds();

/// In any letter case. Throws an InputError that suggests a name.
const GizmoKind& gizmoKind(std::string_view name);

} // namespace manafield
