#include "lab/sites.hpp"

#include "core/errors.hpp"

#include <fmt/format.h>

#include <numbers>

namespace manafield {

namespace {

std::vector<Disc> sinksOf(const State& state) {
    std::vector<Disc> sinks;
    for (AnyGizmo gizmo : state.scene.gizmos) {
        const bool active = gizmo->stop > state.time;
        gizmo.forget(); // a caster then shows its disc
        if (const Asks asks = gizmo->ask(state.scene.rules); active && (asks.erase || asks.take))
            sinks.push_back(asks.erase ? *asks.erase : asks.take->disc);
    }
    return sinks;
}

bool inWall(const Scene& scene, Point point) {
    const TileGrid grid(scene.world);
    return scene.walls.blocks(grid, grid.tileOf(point));
}

} // namespace

std::optional<TerrainId> terrainOf(const Scene& scene, const RefillTrial& trial) {
    if (const std::optional<Point> at = trial.at) {
        if (!trial.terrain.empty())
            throw InputError("give a position or a terrain to measure, and not both");
        if (at->x < 0 || at->y < 0 || at->x > scene.world.width || at->y > scene.world.height)
            throw InputError(fmt::format("{:g},{:g} is outside the world, which is {:g} x {:g}", at->x, at->y,
                                         scene.world.width, scene.world.height));
        if (inWall(scene, scene.world.wrap(*at)))
            throw InputError(fmt::format("{:g},{:g} is inside a wall", at->x, at->y));
        return terrainAt(scene, *at);
    }
    if (trial.terrain.empty())
        return std::nullopt;
    const TerrainId id = scene.terrain.namedOrNone(trial.terrain);
    if (scene.terrain.countOf(id) == 0 && (id != 0 || !scene.terrain.empty()))
        throw InputError(fmt::format("no tile has the terrain '{}'", trial.terrain));
    return id;
}

std::string keyAtPlace(const Scene& scene, const RefillTrial& trial, const std::string& key) {
    if (key != "recovery")
        return key;
    const TerrainId id = terrainOf(scene, trial).value_or(0);
    if (id == 0)
        throw InputError("recovery is a key of terrain, and the place that is measured has none");
    return fmt::format("terrain.{}.recovery", scene.terrain[id].name);
}

TerrainId terrainAt(const Scene& scene, Point point) {
    const TileGrid grid(scene.world);
    return scene.terrain.at(grid.indexOf(grid.tileOf(scene.world.wrap(point))));
}

Point pointOn(const Scene& scene, TerrainId terrain, Point shares) {
    if (scene.terrain.empty())
        return shares * scene.world.size();
    const TileGrid grid(scene.world);
    const double number = shares.x * static_cast<double>(scene.terrain.countOf(terrain));
    return (Point(grid.tileAt(scene.terrain.tileOf(terrain, static_cast<std::size_t>(number)))) +
            Point(glm::fract(number), shares.y)) *
           grid.size();
}

double shareOnOneTerrain(const Scene& scene, Point centre, double radius) {
    constexpr int spokes = 12;
    int alike = 0;
    for (int spoke = 0; spoke < spokes; ++spoke)
        if (const Point rim = centre + radius * heading(1.0 * spoke / spokes);
            scene.world.holds(rim) && terrainAt(scene, rim) == terrainAt(scene, centre))
            ++alike;
    return 1.0 * alike / spokes;
}

std::vector<Site> chooseSites(Simulation& simulation, const RefillTrial& trial, PolaritySet measured, Point low,
                              Point high) {
    const Scene& scene = simulation.state().scene;
    const Torus& world = scene.world;
    const std::optional<TerrainId> terrain = terrainOf(scene, trial);
    const double area = std::min(std::numbers::pi * trial.radius * trial.radius, world.area());
    // The few discs of a poor terrain that happen to hold enough would not stand for it.
    const double least =
        terrain ? 0
                : std::max(2.0, 0.25 * static_cast<double>(simulation.state().census.totalOf(measured)) * area /
                                    world.area());
    const std::vector<Disc> sinks = sinksOf(simulation.state());
    const auto undisturbed = [&](const Disc& disc) {
        return (!terrain || shareOnOneTerrain(scene, disc.centre, disc.radius) == 1) &&
               std::all_of(sinks.begin(), sinks.end(), [&](const Disc& sink) {
                   return world.distance(sink.centre, disc.centre) > sink.radius + disc.radius;
               });
    };

    std::vector<Site> sites;
    Point shares = KeyedRandom(scene.seed).inUnitSquare();
    const std::size_t tries = (terrain ? 400 : 50) * trial.sites;
    for (std::size_t tried = 0; tried < tries && sites.size() < trial.sites; ++tried) {
        shares = nextShares(shares);
        const Disc disc{terrain ? pointOn(scene, *terrain, shares) : shares * world.size(), trial.radius,
                        measured};
        if (glm::clamp(disc.centre, low, high) != disc.centre || inWall(scene, disc.centre) ||
            (tried < tries / 2 && !undisturbed(disc)))
            continue;
        if (const auto count =
                static_cast<double>(simulation.engine().resolve({.counters = {disc}}).counted.front().total());
            count >= least)
            sites.push_back({disc, count});
    }
    if (terrain)
        evenOutFewCounts(sites);
    return sites;
}

void evenOutFewCounts(std::vector<Site>& sites) {
    double mean = 0;
    for (const Site& site : sites)
        mean += site.before / static_cast<double>(sites.size());
    for (Site& site : sites)
        site.before = mean < 10 ? mean : site.before;
    std::erase_if(sites, [](const Site& site) { return site.before < 0.999; });
}

} // namespace manafield
