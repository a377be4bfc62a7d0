#include "tests/support/random_scenes.hpp"

#include <fmt/format.h>

namespace manafield::test {

Scene randomScene(std::uint64_t seed, double mostParticles) {
    std::uint64_t draws = 0;
    const auto fraction = [&] { return Dice(seed).keyed(++draws).fraction(); };
    const auto between = [&](double low, double high) { return low * std::pow(high / low, fraction()); };
    const auto chance = [&](double share) { return fraction() < share; };

    Scene scene{.seed = seed};
    scene.world.width = between(50, 20000);
    scene.world.height = scene.world.width * (chance(0.3) ? between(0.02, 30) : between(0.5, 2));
    const double side = scene.world.shorterSide();
    Rules& rules = scene.rules;
    rules.law = chance(0.4) ? Law::power : Law::exponential;
    rules.falloff = chance(0.5) ? 2 : between(0.5, 6);
    rules.range = side * (chance(0.15) ? between(0.2, 5) : between(0.004, 0.2));
    rules.strength = between(1, 10000);
    rules.attraction = chance(0.5) ? 1 : 3 * fraction() * fraction();
    rules.annihilation = side * between(0.001, 0.1);
    rules.inertia = chance(0.3);
    rules.momentum = fraction();
    rules.tolerance = chance(0.6) ? 0.001 : between(1e-4, 0.1);

    Fill fill{.shape = chance(0.15) ? Shape::lattice : Shape::uniform,
              .count = static_cast<std::size_t>(between(100, mostParticles)),
              .polarity = chance(0.5)   ? Blend::mixed
                          : chance(0.5) ? Blend::positive
                                        : Blend::negative};
    scene.fills.push_back(fill);
    if (chance(0.3)) {
        fill.shape = chance(0.5) ? Shape::disc : Shape::ring;
        fill.x = fill.y = 0;
        fill.radius = side * between(0.002, 0.4);
        fill.width = *fill.radius / 10;
        scene.fills.push_back(fill);
    }
    for (const GizmoKind& kind : gizmoKinds())
        for (const Polarity polarity : {Polarity::positive, Polarity::negative}) {
            AnyGizmo gizmo = scene.newGizmo(kind, Point{fraction(), fraction()} * scene.world.size(), polarity);
            if (findParameter<Gizmo>(kind.parameters, "radius"))
                gizmo.set("radius", side * between(0.01, 0.2));
            if (chance(0.4))
                scene.gizmos.push_back(gizmo);
        }
    return scene;
}

std::string describe(const Scene& scene) {
    const Rules& rules = scene.rules;
    return fmt::format("seed {}: {} particles ({}, blend {}) in {:.0f} x {:.0f}, falloff {:.2f}, range {:.3g}, "
                       "tolerance {:.2g}",
                       scene.seed, scene.particlesAtStart(),
                       shapeNames.at(static_cast<std::size_t>(scene.fills.back().shape)),
                       static_cast<int>(scene.fills.back().polarity), scene.world.width, scene.world.height,
                       rules.law == Law::power ? rules.falloff : 0, rules.range, rules.tolerance);
}

std::uint64_t trials(std::uint64_t usual) {
    const char* factor = std::getenv("MANAFIELD_TRIALS");
    return usual * (factor ? std::stoull(factor) : 1);
}

} // namespace manafield::test
