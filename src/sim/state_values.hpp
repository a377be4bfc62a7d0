// What a state holds beyond its scene, declared once for saves and hashes.
#pragma once

#include "sim/state.hpp"

namespace manafield {

Parameters<State> stateParameters();
Parameters<Account> accountParameters();
Parameters<Survey> surveyParameters();
/// What a running gizmo has beyond its entry in a scene.
std::vector<Parameter<Gizmo>> memoryOf(const GizmoKind& kind);

} // namespace manafield
