#include "sim/scene.hpp"

#include "core/errors.hpp"

namespace manafield {

namespace {

const AnyGizmo* defaultOf(const Scene& scene, const GizmoKind& kind) {
    const auto found = std::find_if(scene.defaults.begin(), scene.defaults.end(),
                                    [&](const AnyGizmo& gizmo) { return &gizmo.kind() == &kind; });
    return found == scene.defaults.end() ? nullptr : &*found;
}

} // namespace

Parameters<Scene> sceneParameters() {
    static const std::array<Parameter<Scene>, 2> table{
        member<&Scene::description>({.key = "description"}),
        member<&Scene::seed>({.key = "seed", .valid = {0, 0x1p53 - 1}})};
    return table;
}

const AnyGizmo* Scene::find(std::uint64_t id) const {
    const auto found = std::partition_point(gizmos.begin(), gizmos.end(),
                                            [&](const AnyGizmo& gizmo) { return gizmo->id < id; });
    return found != gizmos.end() && (*found)->id == id ? &*found : nullptr;
}

const AnyGizmo* Scene::find(std::string_view name) const {
    if (name.empty())
        return nullptr;
    const auto found =
        std::find_if(gizmos.begin(), gizmos.end(), [lower = lowerCase(name)](const AnyGizmo& gizmo) {
            return gizmo->name.size() == lower.size() && lowerCase(gizmo->name) == lower;
        });
    return found == gizmos.end() ? nullptr : &*found;
}

const AnyGizmo& Scene::at(std::uint64_t id) const {
    const AnyGizmo* gizmo = find(id);
    if (!gizmo)
        throw InputError("there is no gizmo with the id " + std::to_string(id));
    return *gizmo;
}

AnyGizmo& Scene::patternOf(const GizmoKind& kind) {
    const AnyGizmo* pattern = defaultOf(*this, kind);
    return pattern ? *const_cast<AnyGizmo*>(pattern) : defaults.emplace_back(kind);
}

AnyGizmo Scene::newGizmo(const GizmoKind& kind, Point at, std::optional<Polarity> polarity) const {
    const AnyGizmo* pattern = defaultOf(*this, kind);
    AnyGizmo gizmo = pattern ? *pattern : AnyGizmo(kind);
    gizmo->moveTo(at);
    if (kind.polar() && (polarity || gizmo->polarity.empty()))
        gizmo->polarity = rules.polarities[polarity.value_or(Polarity::first)].name;
    return gizmo;
}

std::size_t Scene::sizeOf(const Fill& fill) const {
    return fill.shape == Shape::terrain ? std::min(terrain.particlesAtLevel(TileGrid(world)), mostParticles + 1)
                                        : fill.size();
}

std::size_t Scene::particlesAtStart() const {
    std::size_t count = 0;
    for (const Fill& fill : fills)
        count += sizeOf(fill);
    return count;
}

Scene Scene::withGrain(double factor) const {
    Scene scaled = *this;
    scaleGrain(ruleParameters(), scaled.rules, factor);
    for (const TerrainKind& kind : terrain.kinds())
        for (double& level : scaled.terrain[terrain.idOf(kind)].level.items)
            level = levelInfo().nearestAllowed(level * factor);
    for (Fill& fill : scaled.fills)
        scaleGrain<Fill>(fillParameters(fill.shape), fill, factor);
    for (const GizmoKind& kind : gizmoKinds())
        scaled.patternOf(kind);
    for (auto* list : {&scaled.defaults, &scaled.gizmos})
        for (AnyGizmo& gizmo : *list) {
            scaleGrain<Gizmo>(gizmo.kind().parameters, *gizmo, factor);
            scaleGrain<Gizmo>(gizmo.kind().live, *gizmo, factor);
        }
    return scaled;
}

} // namespace manafield
