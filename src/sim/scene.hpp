#pragma once

#include "core/rules.hpp"
#include "gizmos/kinds.hpp"
#include "sim/fill.hpp"

namespace manafield {

/// What a scene file says: everything needed to start a run.
struct Scene {
    std::string description{};
    std::uint64_t seed = 1;
    Torus world{};
    Rules rules{};
    /// What a newly placed gizmo starts with, for the kinds where that is not the built-in default.
    std::vector<AnyGizmo> defaults{};
    std::vector<Fill> fills{};
    std::vector<AnyGizmo> gizmos{};

    AnyGizmo newGizmo(const GizmoKind& kind, Point at, std::optional<Polarity> polarity = {}) const;
    std::size_t particlesAtStart() const;
    /// The same scene with `factor` times the particles.
    Scene withGrain(double factor) const;
};

} // namespace manafield
