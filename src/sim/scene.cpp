#include "sim/scene.hpp"

namespace manafield {

namespace {

const AnyGizmo* defaultOf(const Scene& scene, const GizmoKind& kind) {
    const auto found = std::find_if(scene.defaults.begin(), scene.defaults.end(),
                                    [&](const AnyGizmo& gizmo) { return &gizmo.kind() == &kind; });
    return found == scene.defaults.end() ? nullptr : &*found;
}

} // namespace

AnyGizmo Scene::newGizmo(const GizmoKind& kind, Point at, std::optional<Polarity> polarity) const {
    const AnyGizmo* pattern = defaultOf(*this, kind);
    AnyGizmo gizmo = pattern ? *pattern : AnyGizmo(kind);
    gizmo->moveTo(at);
    if (polarity && kind.polar())
        gizmo->polarity = *polarity;
    return gizmo;
}

std::size_t Scene::particlesAtStart() const {
    std::size_t count = 0;
    for (const Fill& fill : fills)
        count += fill.size();
    return count;
}

Scene Scene::withGrain(double factor) const {
    Scene scaled = *this;
    scaleGrain(ruleParameters(), scaled.rules, factor);
    for (Fill& fill : scaled.fills)
        scaleGrain<Fill>(fillParameters(fill.shape), fill, factor);
    for (const GizmoKind& kind : gizmoKinds())
        if (!defaultOf(scaled, kind))
            scaled.defaults.emplace_back(kind);
    for (auto* list : {&scaled.defaults, &scaled.gizmos})
        for (AnyGizmo& gizmo : *list) {
            scaleGrain<Gizmo>(gizmo.kind().parameters, *gizmo, factor);
            scaleGrain<Gizmo>(gizmo.kind().live, *gizmo, factor);
        }
    return scaled;
}

} // namespace manafield
