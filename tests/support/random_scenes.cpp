#include "tests/support/random_scenes.hpp"
#include "sim/random_rules.hpp"
#include "tests/support/engines.hpp"

#include <fmt/format.h>

namespace manafield::test {

namespace {

/// A stream of random numbers.
class Draws {
public:
    explicit Draws(std::uint64_t seed) : random_(seed) {}

    double fraction() { return random_.keyed(++drawn_).fraction(); }
    /// Evenly on a logarithmic scale.
    double between(double low, double high) { return low * std::pow(high / low, fraction()); }
    template <class List>
    auto oneOf(const List& list) {
        return list[static_cast<std::size_t>(fraction() * static_cast<double>(list.size()))];
    }
    bool chance(double share) { return fraction() < share; }
    Point inWorld(const Torus& world) { return Point{fraction(), fraction()} * world.size(); }

private:
    KeyedRandom random_;
    std::uint64_t drawn_ = 0;
};

Fill partOf(Pattern pattern, const Torus& world, std::size_t count, Draws& draws) {
    const double side = world.shorterSide();
    const Point at = draws.inWorld(world);
    const double thickness = draws.chance(0.5) ? 0 : side * draws.between(1e-4, 0.02);
    const double size = side * draws.between(0.02, 0.5);
    Fill fill{.shape = Shape::disc, .count = count, .x = at.x, .y = at.y, .radius = size};
    switch (pattern) {
    case Pattern::scatter:
        return {.count = count};
    case Pattern::lines:
        fill.shape = Shape::rect;
        fill.width = draws.chance(0.5) ? 2 * size : world.width;
        fill.height = thickness;
        if (draws.chance(0.3))
            std::swap(fill.width, fill.height);
        break;
    case Pattern::rings:
        fill.shape = Shape::ring;
        fill.width = thickness;
        break;
    case Pattern::dots:
        fill.radius = thickness / 4;
        break;
    case Pattern::clumps:
        fill.radius = size / 4;
        break;
    case Pattern::lattice: {
        if (draws.chance(0.4))
            return {.shape = Shape::lattice, .count = count};
        // A turned patch, or with one row a slanting line.
        const auto columns = draws.chance(0.3) ? count : 1 + static_cast<std::size_t>(std::sqrt(count));
        const Point along = heading(draws.fraction()) * 2.0 * size / static_cast<double>(columns);
        std::vector<Point> points;
        for (std::size_t i = 0; i < count; ++i) {
            const Point site(i % columns, i / columns);
            points.push_back(at + site.x * along + site.y * Point(-along.y, along.x));
        }
        return Fill::ofPoints(std::move(points), "positive");
    }
    }
    return fill;
}

} // namespace

HardCase hardCase(std::uint64_t seed, double mostParticles) {
    Draws draws(~seed);
    const auto pattern = static_cast<Pattern>(seed % patternNames.size());
    Scene scene = draws.chance(0.3) ? Scene{.seed = seed} : randomScene(seed, mostParticles);
    const double count = draws.between(200, mostParticles);
    const double parts = std::floor(pattern == Pattern::dots     ? draws.between(2, 150)
                                    : pattern == Pattern::clumps ? draws.between(2, 12)
                                                                 : draws.between(1, 4));
    const bool mixed = draws.chance(0.4);
    scene.fills.clear();
    while (static_cast<double>(scene.fills.size()) < parts) {
        Fill& fill = scene.fills.emplace_back(
            partOf(pattern, scene.world, static_cast<std::size_t>(count / parts), draws));
        fill.polarity = mixed ? draws.oneOf(std::array{"positive", "negative", "mixed"}) : "positive";
    }
    if (draws.chance(0.3)) // a background, which may hide the pattern from the planner
        scene.fills.insert(scene.fills.begin(),
                           {.count = static_cast<std::size_t>(draws.between(100, mostParticles))});
    return {pattern, KeyedRandom(seed).keyed(5).fraction() < 0.35 ? withRandomTable(scene) : scene,
            pattern != Pattern::scatter && draws.chance(0.35) ? 0 : static_cast<int>(draws.between(1, 400))};
}

Scene randomScene(std::uint64_t seed, double mostParticles) {
    Draws draws(seed);

    Scene scene{.seed = seed};
    scene.world.width = draws.between(50, 20000);
    scene.world.height =
        scene.world.width * (draws.chance(0.3) ? draws.between(0.02, 30) : draws.between(0.5, 2));
    const double side = scene.world.shorterSide();
    scene.world.tile = std::max(std::sqrt(scene.world.area()) / 60, 1.0);
    Rules& rules = scene.rules;
    rules.law = draws.chance(0.4) ? lawNamed("power") : Law();
    rules.falloff = draws.chance(0.5) ? 2 : draws.between(0.5, 6);
    rules.range = side * (draws.chance(0.15) ? draws.between(0.2, 5) : draws.between(0.004, 0.2));
    rules.strength = draws.between(1, 10000);
    rules.attraction = draws.chance(0.5) ? 1 : 3 * draws.fraction() * draws.fraction();
    rules.annihilation = side * draws.between(0.001, 0.1);
    rules.inertia = draws.chance(0.3);
    rules.momentum = draws.fraction();
    rules.tolerance = draws.chance(0.6) ? 0.001 : draws.between(1e-4, 0.1);

    Fill fill{.shape = draws.chance(0.15) ? Shape::lattice : Shape::uniform,
              .count = static_cast<std::size_t>(draws.between(100, mostParticles)),
              .polarity = draws.chance(0.5)   ? "mixed"
                          : draws.chance(0.5) ? "positive"
                                              : "negative"};
    scene.fills.push_back(fill);
    if (draws.chance(0.3)) {
        fill.shape = draws.chance(0.5) ? Shape::disc : Shape::ring;
        fill.x = fill.y = 0;
        fill.radius = side * draws.between(0.002, 0.4);
        fill.width = *fill.radius / 10;
        scene.fills.push_back(fill);
    }
    for (const GizmoKind& kind : gizmoKinds())
        for (const Polarity polarity : {positive, negative}) {
            AnyGizmo gizmo = scene.newGizmo(kind, draws.inWorld(scene.world), polarity);
            if (findParameter<Gizmo>(kind.parameters, "radius"))
                gizmo.set("radius", side * draws.between(0.01, 0.2));
            if (draws.chance(0.4))
                scene.gizmos.push_back(gizmo);
        }
    const bool walled = draws.chance(0.2);
    scene.world.wraps = KeyedRandom(seed + 77).fraction() > 0.15;
    if (walled) {
        std::vector<TileRect> walls(8);
        for (TileRect& wall : walls)
            wall = {draws.fraction() * scene.world.width, draws.fraction() * scene.world.height,
                    side * draws.between(0.02, 0.5), side * draws.between(0.02, 0.5)};
        scene.walls = Walls(TileGrid(scene.world), walls);
    }
    return scene;
}

Walls randomWalls(const TileGrid& grid, std::uint64_t seed, double share) {
    std::vector<Tile> tiles;
    for (std::size_t index = 0; index < grid.total(); ++index)
        if (KeyedRandom(seed).keyed(index).fraction() < share)
            tiles.push_back(grid.tileAt(index));
    Walls walls;
    walls.set(grid, tiles, true);
    return walls;
}

Scene withRandomTable(Scene scene) {
    Draws draws(scramble(scene.seed));
    Rules rules = scene.rules;
    PolarityTable& table = rules.polarities = PolarityTable(std::span<const std::string>());
    for (const double size = draws.chance(0.15) ? 16 : std::floor(draws.between(1, 10));
         static_cast<double>(table.size()) < size;)
        table.add(table.freeName());
    const double filled = draws.chance(0.5) ? 1 : draws.fraction();
    const double meeting = draws.chance(0.3) ? 0 : draws.fraction() / 2;
    const double largest = draws.chance(0.7) ? 1 : draws.between(0.01, 100);
    const auto outcome = [&] { return draws.chance(0.15) ? Polarity::none : draws.oneOf(table.all()); };
    for (const Polarity own : table.all()) {
        for (const Polarity other : table.all()) {
            if (draws.chance(filled))
                table[own].push[other] = largest * (2 * draws.fraction() - 1);
            if (draws.chance(meeting))
                table[own].meets[other] = outcome();
        }
        table[own].lifetime = draws.chance(0.3) ? draws.between(0.05, 20) : 0;
        table[own].becomes = outcome();
    }
    rules.law = draws.chance(0.4) ? lawNamed("tent") : rules.law;
    rules.core =
        draws.chance(0.3) ? 0 : rules.range * draws.between(0.02, kindOf(rules.law).beginsAtCore ? 0.9 : 2);
    rules.coreStrength = rules.strength * draws.between(0.1, 10);
    rules.meetingTime = draws.chance(0.5) ? 0 : draws.between(0.005, 1);
    rules.crowding = draws.chance(0.7);

    useRules(scene, rules, byName(scene.rules.polarities, table));
    for (Fill& fill : scene.fills)
        fill.polarity = draws.chance(0.75) ? "mixed" : table[draws.oneOf(table.all())].name;
    for (AnyGizmo& gizmo : scene.gizmos)
        for (const Parameter<Gizmo>& parameter : gizmo.kind().parameters)
            if (parameter.namesPolarity && draws.chance(0.5))
                parameter.write(*gizmo, table[draws.oneOf(table.all())].name);
    return scene;
}

Scene withRandomTerrain(Scene scene) {
    Draws draws(scramble(~scene.seed));
    const TileGrid grid(scene.world);
    Terrain& terrain = scene.terrain;
    for (const double kinds = draws.chance(0.15) ? shared::mostTerrains : draws.between(1, 6);
         static_cast<double>(terrain.kinds().size()) < kinds;) {
        TerrainKind& kind = terrain[terrain.add(fmt::format("land {}", terrain.kinds().size()))];
        kind.level[draws.oneOf(scene.rules.polarities.all())] =
            1e4 * draws.between(10, 300) / scene.world.area();
        kind.recovery = draws.chance(0.3) ? 0 : draws.between(0.02, 10);
        kind.flow = draws.chance(0.2) ? 0 : draws.fraction();
    }
    std::vector<TerrainId> tiles = terrain.draft(grid);
    for (auto patches = static_cast<int>(draws.between(1, 200)); patches > 0; --patches)
        fillTiles(tiles, grid, grid.tileOf(draws.inWorld(scene.world)),
                  glm::ivec2(draws.inWorld(scene.world) / grid.size() / 2.0) + 1,
                  terrain.idOf(terrain.kinds()[static_cast<std::size_t>(patches) % terrain.kinds().size()]));
    terrain.setTiles(std::move(tiles));
    scene.fills.push_back({Shape::terrain});
    return scene;
}

Command randomRulesetCommand(const State& state, KeyedRandom random) {
    const PolarityTable& table = state.scene.rules.polarities;
    const Polarity chosen = table.after(Polarity::first, random.keyed(0).bits() >> 32U);
    Rules renamed = state.scene.rules;
    switch (random.keyed(1).bits() % 6) {
    case 0:
        return randomised(state, static_cast<Generator>(random.bits() % generatorNames.size()), random);
    case 1:
        return UseRuleset::of(state.scene, withRandomTable({.seed = random.bits()}).rules);
    case 2:
        return table.size() > 1 ? UseRuleset::removing(state.scene, chosen)
                                : UseRuleset::adding(state.scene, table.freeName());
    case 3:
        return table.size() < 16 ? UseRuleset::adding(state.scene, table.freeName())
                                 : UseRuleset::removing(state.scene, chosen);
    case 4:
        renamed.polarities.rename(chosen, fmt::format("É \"{}\". x", random.bits()));
        return SetRules{renamed};
    default:
        return SetRules{mutated(state.scene.rules, random)};
    }
}

Command randomCommand(const State& state, KeyedRandom random) {
    const Scene& scene = state.scene;
    const Point at = random.inUnitSquare() * scene.world.size();
    const double share = random.keyed(2).fraction();
    const auto oneOf = [&](const auto& list) -> decltype(auto) {
        return list[random.keyed(3).bits() % list.size()];
    };
    const auto slid = [&](const ParameterInfo& parameter) -> Value {
        if (parameter.namesPolarity)
            return scene.rules.polarities[oneOf(scene.rules.polarities.all())].name;
        return parameter.nearestAllowed(
            std::lerp(parameter.slider.low, std::max(parameter.slider.high, 1.0), share * share * share));
    };
    const GizmoKind& kind = oneOf(gizmoKinds());
    const Fill blob{.shape = Shape::disc, .count = 20, .polarity = "mixed", .x = at.x, .y = at.y, .radius = 30};
    switch (random.keyed(4).bits() % (scene.gizmos.empty() ? 12 : 17)) {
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
        return AddGizmo{scene.newGizmo(kind, at, scene.rules.polarities.after(positive, share < 0.5 ? 0 : 1))};
    case 11: {
        SetWalls line{{}, share < 0.7};
        for (int i = 0; i < 20; ++i)
            line.tiles.push_back(TileGrid(scene.world).tileOf(at) +
                                 i * stepOf(turned(Direction::right, static_cast<int>(20 * share))));
        return line;
    }
    case 15:
        return Steer{oneOf(scene.gizmos)->id, static_cast<int>(5 * share)};
    case 14:
        return RemoveGizmos{{oneOf(scene.gizmos)->id}};
    case 12:
        return MoveGizmo{oneOf(scene.gizmos)->id, at};
    case 13:
        return SetGizmo{oneOf(scene.gizmos)->id, "name", fmt::format("\"é\\, {}", random.bits())};
    default:
        const ParameterInfo& parameter = oneOf(oneOf(scene.gizmos).kind().parameters);
        return SetGizmo{oneOf(scene.gizmos)->id, std::string(parameter.key), slid(parameter)};
    }
}

std::string describe(const Scene& scene) {
    const Rules& rules = scene.rules;
    return fmt::format("seed {}: {} particles ({}, {}) in {:.0f} x {:.0f}, falloff {:.2f}, range {:.3g}, "
                       "tolerance {:.2g}, {} law, core {:.3g}, {} polarities",
                       scene.seed, scene.particlesAtStart(),
                       shapeNames.at(static_cast<std::size_t>(scene.fills.back().shape)),
                       scene.fills.back().polarity, scene.world.width, scene.world.height,
                       rules.law == lawNamed("power") ? rules.falloff : 0, rules.range, rules.tolerance,
                       kindOf(rules.law).name, rules.core, rules.polarities.size());
}

std::uint64_t trials(std::uint64_t usual) {
    const char* factor = std::getenv("MANAFIELD_TRIALS");
    return usual * (factor ? std::stoull(factor) : 1);
}

} // namespace manafield::test
