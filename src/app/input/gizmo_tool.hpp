#pragma once

#include "gizmos/kinds.hpp"

namespace manafield::app {

/// The brush holds two polarities, one for each mouse button.
enum class Hand : std::uint8_t { left, right };

/// A gizmo as a key or a toolbar button places it.
struct GizmoTool {
    const GizmoKind* kind;
    /// Whose polarity a polar kind takes.
    Hand hand;

    /// Such as "positive_emitter", after the polarity that the hand has at first.
    std::string name() const;
    bool operator==(const GizmoTool&) const = default;
};

std::vector<GizmoTool> gizmoTools();

/// The gizmos of one kind and, if that is polar, of one polarity.
struct GizmoSort {
    const GizmoKind* kind;
    std::string polarity;

    static GizmoSort of(const AnyGizmo& gizmo) {
        return {&gizmo.kind(), gizmo.kind().polar() ? gizmo->polarity : ""};
    }
    /// Such as "fire emitter".
    std::string label() const { return (polarity.empty() ? "" : polarity + ' ') + std::string(kind->name); }
    bool operator==(const GizmoSort&) const = default;
};

} // namespace manafield::app
