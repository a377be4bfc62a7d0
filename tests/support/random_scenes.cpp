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
    scene.world.tile = std::max(std::sqrt(scene.world.area()) / 60, 1.0);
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
    if (chance(0.2)) {
        std::vector<WallRect> walls(8);
        for (WallRect& wall : walls)
            wall = {fraction() * scene.world.width, fraction() * scene.world.height, side * between(0.02, 0.5),
                    side * between(0.02, 0.5)};
        scene.walls = Walls(TileGrid(scene.world), walls);
    }
    return scene;
}

Command randomCommand(const State& state, Dice dice) {
    const Scene& scene = state.scene;
    const Point at = dice.inUnitSquare() * scene.world.size();
    const double share = dice.keyed(2).fraction();
    const auto oneOf = [&](const auto& list) -> decltype(auto) {
        return list[dice.keyed(3).bits() % list.size()];
    };
    const auto slid = [&](const ParameterInfo& parameter) {
        return parameter.nearestAllowed(
            std::lerp(parameter.slider.low, std::max(parameter.slider.high, 1.0), share * share * share));
    };
    const GizmoKind& kind = oneOf(gizmoKinds());
    const Fill blob{
        .shape = Shape::disc, .count = 20, .polarity = Blend::mixed, .x = at.x, .y = at.y, .radius = 30};
    switch (dice.keyed(4).bits() % (scene.gizmos.empty() ? 12 : 17)) {
    case 0:
        return SetRule{"strength", 200 * share};
    case 1:
        return SetRule{"inertia", std::round(share)};
    case 2:
        return AddParticles{blob};
    case 3:
        return AddFill{blob};
    case 4:
        return EraseParticles{{at, 100}};
    case 5:
        return share < 0.5 ? Command(Restart{}) : ClearParticles{};
    case 6:
        return ChangeGrain{state.census.total() > 300 ? 0.5 : 2};
    case 7:
        return ResizeWorld{{800 + 1000 * share, 900, 15 + 10 * share}};
    case 8:
        return SetDefault{&kind, std::string(kind.parameters.back().key), slid(kind.parameters.back())};
    case 9:
    case 10:
        return AddGizmo{scene.newGizmo(kind, at, share < 0.5 ? Polarity::positive : Polarity::negative)};
    case 11: {
        SetWalls line{{}, share < 0.7};
        for (int i = 0; i < 20; ++i)
            line.tiles.push_back(TileGrid(scene.world).tileOf(at) +
                                 i * stepOf(turned(Direction::right, static_cast<int>(20 * share))));
        return line;
    }
    case 15:
        return Steer{oneOf(scene.gizmos)->id, static_cast<Move>(5 * share)};
    case 14:
        return RemoveGizmos{{oneOf(scene.gizmos)->id}};
    case 12:
        return MoveGizmo{oneOf(scene.gizmos)->id, at};
    case 13:
        return RenameGizmo{oneOf(scene.gizmos)->id, fmt::format("\"é\\, {}", dice.bits())};
    default:
        const ParameterInfo& parameter = oneOf(oneOf(scene.gizmos).kind().parameters);
        return SetGizmo{oneOf(scene.gizmos)->id, std::string(parameter.key), slid(parameter)};
    }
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
