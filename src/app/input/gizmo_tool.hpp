#pragma once

#include "gizmos/kinds.hpp"

namespace manafield::app {

/// A gizmo as a key or a toolbar button places it.
struct GizmoTool {
    const GizmoKind* kind;
    Polarity polarity;

    static GizmoTool of(const AnyGizmo& gizmo) { return {&gizmo.kind(), gizmo->polarity}; }
    /// Such as "positive emitter".
    std::string label() const;
    /// Such as "positive_emitter".
    std::string name() const;
    bool operator==(const GizmoTool&) const = default;
};

std::vector<GizmoTool> gizmoTools();

} // namespace manafield::app
