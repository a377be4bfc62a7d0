#pragma once

#include "core/rules.hpp"
#include "core/terrain.hpp"
#include "core/walls.hpp"
#include "gizmos/kinds.hpp"
#include "sim/fill.hpp"
#include "sim/overlays.hpp"

#include <utility>

namespace manafield {

/// One opening of a scene or save. Copies of the scene share it, and so know that they belong together.
struct Origin {
    /// A built-in name, or a path.
    std::string name;
    /// The KEY=VALUE overrides that it was opened with.
    std::vector<std::string> settings;
};

/// What a scene file says: everything needed to start a run.
struct Scene {
    std::string description{};
    std::uint64_t seed = 1;
    Torus world{};
    // With braces, GCC 12 would destroy it twice if the initialiser of a later member threw.
    Rules rules = Rules();
    Overlays overlays{};
    /// What a newly placed gizmo starts with, for the kinds where that is not the built-in default.
    std::vector<AnyGizmo> defaults{};
    Terrain terrain{};
    /// The file that its map was read from, if any. It is absolute.
    std::string mapPath{};
    Walls walls{};
    std::vector<Fill> fills{};
    /// In a running scene, in the order of their ids.
    std::vector<AnyGizmo> gizmos{};
    std::shared_ptr<const Origin> origin = std::make_shared<const Origin>();

    /// These return null if there is none. A name matches in any letter case.
    const AnyGizmo* find(std::uint64_t id) const;
    const AnyGizmo* find(std::string_view name) const;
    /// Throws an InputError if there is none.
    const AnyGizmo& at(std::uint64_t id) const;
    AnyGizmo& at(std::uint64_t id) { return const_cast<AnyGizmo&>(std::as_const(*this).at(id)); }
    /// Its entry in `defaults`, which is added if need be.
    AnyGizmo& patternOf(const GizmoKind& kind);
    AnyGizmo newGizmo(const GizmoKind& kind, Point at, std::optional<Polarity> polarity = {}) const;
    /// Of a terrain fill, with those that would fall into walls.
    std::size_t sizeOf(const Fill& fill) const;
    std::size_t particlesAtStart() const;
    /// The same scene with `factor` times the particles.
    Scene withGrain(double factor) const;
};

/// Spells each polarity that the owner names as the table does. Throws an InputError for one that it lacks.
template <class Owner>
void spellPolarities(Parameters<Owner> parameters, Owner& owner, const PolarityTable& table) {
    for (const Parameter<Owner>& parameter : parameters)
        if (parameter.namesPolarity)
            parameter.write(owner, table.spelled(std::get<std::string>(parameter.read(owner)), parameter));
}

/// The keys outside any table.
Parameters<Scene> sceneParameters();

} // namespace manafield
