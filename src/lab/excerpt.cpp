#include "lab/excerpt.hpp"

#include "lab/sites.hpp"
#include "sim/senses.hpp"

#include <glm/geometric.hpp>

#include <numbers>

namespace manafield {

namespace {

/// In area per second: how fast a dent in the density spreads. docs/mana.md has the formula.
double diffusionAt(Simulation& simulation, Point point, TerrainId terrain, double radius) {
    const Scene& scene = simulation.state().scene;
    const double range = ForceLaw::of(scene.rules).reach(1);
    double level = levelIn(simulation, {point, 4 * std::max(radius, range), everyPolarity}).level;
    if (terrain != 0)
        level = std::max(level, scene.terrain[terrain].levelOf());
    return level / levelArea * 2 * std::numbers::pi * scene.rules.fullStrength() * std::pow(range, 3);
}

/// Of a few points of a terrain, the one that lies deepest in it, with the fewest walls around.
Point heartOf(const Scene& scene, TerrainId terrain, double radius) {
    const TileGrid grid(scene.world);
    std::pair<double, Point> best{-1, Point(0)};
    Point shares = KeyedRandom(scene.seed).inUnitSquare();
    for (int tried = 0; tried < 200; ++tried) {
        const Point point = pointOn(scene, terrain, shares = nextShares(shares));
        double depth = 0;
        for (const double rings : {1, 2, 4, 8, 16})
            depth += shareOnOneTerrain(scene, point, rings * radius);
        if (depth > best.first && !scene.walls.blocks(grid, grid.tileOf(point)))
            best = {depth, point};
    }
    return best.second;
}

/// Whether a gizmo outside the square reaches deep into its margin, or could shift its particles noticeably
/// against their spreading.
bool reachedFromOutside(const Scene& scene, Point centre, double half, double margin, double diffusion) {
    return std::any_of(scene.gizmos.begin(), scene.gizmos.end(), [&](AnyGizmo gizmo) {
        const std::optional<ForceField> field = gizmo->ask(scene.rules).forceField;
        const Point apart = glm::abs(scene.world.offset(centre, gizmo->position()));
        if (std::max(apart.x, apart.y) < half - scene.world.tile)
            return false;
        const Parameter<Gizmo>* radius = findParameter<Gizmo>(gizmo.kind().parameters, "radius");
        if (!field)
            return radius && glm::length(glm::max(apart - (half - 0.6 * margin), 0.0)) < radius->get(*gizmo);
        if (const auto* stream = std::get_if<Stream>(&*field))
            return std::max(apart.x, apart.y) < half + std::hypot(stream->length, stream->width) / 2;
        const Pull& pull = std::get<Pull>(*field);
        return std::abs(pull.strength) / std::pow(std::max(glm::length(apart), pull.core), pull.falloff) *
                   half >
               0.1 * diffusion;
    });
}

/// The walls, terrain and gizmos of a box of the world.
Scene sceneIn(const Scene& whole, Point origin, Point size) {
    const TileGrid from(whole.world);
    Scene scene = whole;
    scene.world = {size.x, size.y, std::max(std::min(from.size().x, from.size().y), 1.0), false};
    const TileGrid grid(scene.world);
    std::vector<Tile> walls;
    std::vector<TerrainId> terrain(whole.terrain.empty() ? 0 : grid.total());
    for (std::size_t index = 0; index < grid.total() && !(whole.walls.empty() && terrain.empty()); ++index) {
        const std::size_t source =
            from.indexOf(from.tileOf(whole.world.wrap(origin + grid.centreOf(grid.tileAt(index)))));
        if (whole.walls.blocks(source))
            walls.push_back(grid.tileAt(index));
        if (!terrain.empty())
            terrain[index] = whole.terrain.at(source);
    }
    scene.walls = {};
    scene.walls.set(grid, walls, true);
    scene.terrain.setTiles(std::move(terrain));

    scene.gizmos.clear();
    for (AnyGizmo gizmo : whole.gizmos) {
        gizmo->moveTo(gizmo->home = whole.world.endless().wrap(gizmo->position() - origin));
        if (scene.world.holds(gizmo->position()))
            scene.gizmos.push_back(std::move(gizmo));
    }
    scene.rules.regrowth *= scene.world.area() / whole.world.area();
    return scene;
}

} // namespace

std::optional<Excerpt> excerptFor(Simulation& simulation, const RefillTrial& trial) {
    const State& whole = simulation.state();
    const Scene& scene = whole.scene;
    const std::optional<TerrainId> terrain = terrainOf(scene, trial);
    const ForceLaw law = ForceLaw::of(scene.rules);
    if (!terrain || scene.rules.inertia || !law.shortRanged())
        return std::nullopt;
    const double recovery = *terrain != 0 ? scene.terrain[*terrain].recovery : 0;
    if (recovery == 0 && (!scene.gizmos.empty() || !scene.terrain.empty())) // its mana may come from anywhere
        return std::nullopt;

    // Terrain forgets a dent within its recovery, so the dent spreads only for that long.
    const Point centre = trial.at ? *trial.at : heartOf(scene, *terrain, trial.radius);
    const double diffusion = diffusionAt(simulation, centre, *terrain, trial.radius);
    const double margin =
        trial.radius + std::max({3 * std::sqrt(diffusion * (recovery > 0 ? recovery : trial.patience)),
                                 2 * trial.radius, law.reach(5)});
    const double half = margin + (trial.at ? 0 : std::max(0.6 * margin, 5 * trial.radius));
    const TileGrid grid(scene.world);
    const Point size = glm::min(glm::ceil(2 * half / grid.size()) * grid.size(), scene.world.size());
    if (size.x * size.y > 0.4 * scene.world.area() ||
        reachedFromOutside(scene, centre, half, margin, diffusion))
        return std::nullopt;
    Point origin = glm::floor((centre - size / 2.0) / grid.size()) * grid.size();
    origin = scene.world.wraps ? origin : glm::clamp(origin, Point(0), scene.world.size() - size);

    Excerpt excerpt{{whole, {}}, origin, centre - origin - (half - margin), centre - origin + (half - margin)};
    State& state = excerpt.snapshot.state;
    state.scene = sceneIn(scene, origin, size);
    state.census = {};
    for (auto [particle, at] : particlesIn(simulation, {origin, size})) {
        particle.place = state.scene.world.placeOf(at - origin);
        excerpt.snapshot.particles.push_back(particle);
        ++state.census[particle.polarity];
    }
    std::sort(excerpt.snapshot.particles.begin(), excerpt.snapshot.particles.end(),
              [](const Particle& a, const Particle& b) { return a.id < b.id; });
    const double share = whole.census.total() > 0 ? static_cast<double>(state.census.total()) /
                                                        static_cast<double>(whole.census.total())
                                                  : size.x * size.y / scene.world.area();
    state.scene.rules.limit =
        static_cast<std::size_t>(std::round(static_cast<double>(scene.rules.limit) * share));
    state.survey = surveyOf(state.scene.world, excerpt.snapshot.particles);
    return excerpt;
}

} // namespace manafield
