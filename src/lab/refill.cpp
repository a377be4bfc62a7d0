#include "lab/refill.hpp"

#include "core/errors.hpp"
#include "sim/evenness.hpp"

#include <fmt/format.h>

#include <numbers>
#include <numeric>

namespace manafield {

namespace {

struct Site {
    Disc disc;
    /// Its count in the settled field.
    double before = 0;
};

class Experiment {
public:
    Experiment(Simulation& simulation, const RefillTrial& trial, const Watcher& watcher)
        : simulation_(simulation), trial_(trial), watcher_(watcher), timestep_(scene().rules.timestep),
          measured_(scene().rules.polarities.chosen(
              scene().rules.polarities.spelled(trial.polarity, affectedParameter()))),
          terrain_(trial.terrain.empty() ? 0 : scene().terrain.named(trial.terrain)) {
        if (terrain_ != 0 && scene().terrain.countOf(terrain_) == 0)
            throw InputError(fmt::format("no tile has the terrain '{}'", trial.terrain));
    }

    Refill run() {
        Refill result{trial_};
        result.settled = settle();
        const Snapshot settled = simulation_.snapshot();
        result.particles = settled.particles.size();
        result.evenness = evennessOf(scene().world, settled.particles);
        if (onlyRepelling() && scene().rules.crowding && scene().rules.strength > crowdingNow())
            result.crowdedFrom = crowdingNow();

        const std::vector<Site> sites = chooseSites();
        for (const Site& site : sites)
            result.count.values.push_back(site.before);
        result.count.tried = sites.size();
        result.mixedTerrain = std::any_of(sites.begin(), sites.end(), [&](const Site& site) {
            return reachesOtherTerrain(site.disc) ||
                   terrainAt(site.disc.centre) != terrainAt(sites.front().disc.centre);
        });
        const std::size_t followed = trial_.halfOnly ? 0 : std::min<std::size_t>(sites.size(), 8);
        const std::vector<std::vector<Site>> groups = groupsApart(std::span(sites).subspan(followed));
        const std::size_t drained = std::min<std::size_t>(followed, 2);
        double runs = 0;
        const auto begin = [&] {
            share_ = 0.2 + 0.8 * runs++ / static_cast<double>(followed + groups.size() + drained);
            simulation_.restore(settled);
        };
        // Where the first few sites all miss a level, the rest would only add to the wait.
        const auto open = [&](const Spread& level) { return level.tried < 3 || !level.values.empty(); };
        for (std::size_t i = 0; i < followed && open(result.half); ++i) {
            begin();
            refill({&sites[i], 1}, open(result.ninety), result);
        }
        for (std::size_t i = 0; i < groups.size() && open(result.half); ++i) {
            begin();
            refill(groups[i], false, result);
        }
        for (std::size_t i = 0; i < drained; ++i) {
            begin();
            drain(sites[i].disc, result);
        }
        return result;
    }

private:
    const State& state() const { return simulation_.state(); }
    const Scene& scene() const { return state().scene; }
    bool onlyRepelling() const { return scene().rules.onlyRepel(state().census.present()); }

    double crowdingNow() const {
        return crowdingStrength(scene().rules, scene().world, state().census.total());
    }

    double countIn(const Disc& disc) {
        return static_cast<double>(simulation_.engine().resolve({.counters = {disc}}).counted.front().total());
    }

    /// Without inertia, gizmos, pulls or reactions, a slow field goes the same way in longer steps, as long as
    /// they stay well short of where crowding begins.
    double longestStep() {
        simulation_.apply(SetRule{"timestep", timestep_});
        if (scene().rules.inertia || !scene().gizmos.empty() || !scene().walls.empty() ||
            !scene().terrain.empty() || !onlyRepelling() || state().census.total() == 0)
            return timestep_;
        const double room = crowdingNow() / (scene().rules.strength * state().survey.latestClumping);
        return std::clamp(0.7 * room * timestep_, timestep_, 1000.0);
    }

    /// Returns the seconds that it took.
    double step(double wanted) {
        watcher_(share_);
        simulation_.apply(SetRule{"timestep", std::max(wanted, timestep_)});
        simulation_.step();
        return scene().rules.timestep;
    }

    /// Until 50% more running time changes neither the evenness nor the count.
    bool settle() {
        constexpr std::size_t mostSteps = 12'000;
        const bool steady = scene().gizmos.empty() && !scene().rules.inertia;
        std::size_t steps = 0;
        Point before(-1);
        double lastCue = 0;
        for (const AnyGizmo& gizmo : scene().gizmos)
            lastCue = std::max(lastCue, std::isfinite(gizmo->stop) ? gizmo->stop : gizmo->start);
        double beforeTime = 0;
        for (std::size_t look = steady ? 100 : 300; look < mostSteps; look += look / 2) {
            for (const double length = longestStep(); steps < look; ++steps) {
                share_ = 0.2 * std::sqrt(static_cast<double>(steps) / mostSteps);
                step(length);
            }
            simulation_.apply(SetRule{"timestep", timestep_});
            const Point now(evennessOf(scene().world, simulation_.engine().particles()),
                            state().census.total());
            const Point change = glm::abs(now - std::exchange(before, now));
            if (std::exchange(beforeTime, state().time) > lastCue && change.x < (steady ? 0.012 : 0.025) &&
                change.y <= 0.01 * now.y + 1)
                return true;
        }
        return false;
    }

    TerrainId terrainAt(Point point) const {
        const TileGrid grid(scene().world);
        return scene().terrain.at(grid.indexOf(grid.tileOf(point)));
    }

    /// In the trial's terrain if it has one, and otherwise in the world.
    Point pointAt(Point share) const {
        if (terrain_ == 0)
            return share * scene().world.size();
        const TileGrid grid(scene().world);
        const double number = share.x * static_cast<double>(scene().terrain.countOf(terrain_));
        return (Point(grid.tileAt(scene().terrain.tileOf(terrain_, static_cast<std::size_t>(number)))) +
                Point(glm::fract(number), share.y)) *
               grid.size();
    }

    bool reachesOtherTerrain(const Disc& disc) const {
        constexpr int spokes = 12;
        for (int spoke = 0; spoke < spokes && terrain_ != 0; ++spoke)
            if (terrainAt(disc.centre + disc.radius * heading(static_cast<double>(spoke) / spokes)) != terrain_)
                return true;
        return false;
    }

    /// Spread evenly by the R2 sequence. Places that hold next to nothing are passed over, and so, while there
    /// are others, are those that a gizmo takes particles from, or that reach out of the trial's terrain.
    std::vector<Site> chooseSites() {
        const Torus& world = scene().world;
        const double area = std::min(std::numbers::pi * trial_.radius * trial_.radius, world.area());
        const double least = terrain_ != 0
                                 ? 2
                                 : std::max(2.0, 0.25 * static_cast<double>(state().census.totalOf(measured_)) *
                                                     area / world.area());
        const TileGrid grid(world);
        std::vector<Disc> sinks;
        for (AnyGizmo gizmo : scene().gizmos) {
            const bool active = gizmo->stop > state().time;
            gizmo.forget(); // a caster then shows its disc
            if (const Asks asks = gizmo->ask(scene().rules); active && (asks.erase || asks.take))
                sinks.push_back(asks.erase ? *asks.erase : asks.take->disc);
        }

        std::vector<Site> sites;
        std::size_t empty = 0;
        Point share = KeyedRandom(scene().seed).inUnitSquare();
        for (std::size_t tried = 0; tried < 50 * trial_.sites && sites.size() < trial_.sites; ++tried) {
            share = glm::fract(share + Point(0.7548776662466927, 0.5698402909980532));
            const Disc disc{pointAt(share), trial_.radius, measured_};
            const bool clear =
                tried >= 25 * trial_.sites ||
                (!reachesOtherTerrain(disc) && std::all_of(sinks.begin(), sinks.end(), [&](const Disc& sink) {
                    return world.distance(sink.centre, disc.centre) > sink.radius + disc.radius;
                }));
            if (const double count = clear ? countIn(disc) : 0; count >= least)
                sites.push_back({disc, count});
            else if (clear && !scene().walls.blocks(grid, grid.tileOf(disc.centre)))
                ++empty;
        }
        // The few discs of a poor terrain that happen to hold enough would not stand for it.
        return terrain_ != 0 && 4 * empty > sites.size() ? std::vector<Site>() : sites;
    }

    /// Until it is half full, a hole draws only on its surroundings, so holes far apart can share a run. That
    /// does not hold for a long tail, or for the waves that inertia allows.
    std::vector<std::vector<Site>> groupsApart(std::span<const Site> sites) const {
        const Rules& rules = scene().rules;
        const double apart = rules.inertia ? largestValue : 3.5 * trial_.radius + ForceLaw::of(rules).reach(5);
        std::vector<std::vector<Site>> groups;
        for (const Site& site : sites) {
            const auto fitting =
                std::find_if(groups.begin(), groups.end(), [&](const std::vector<Site>& group) {
                    return std::all_of(group.begin(), group.end(), [&](const Site& other) {
                        return scene().world.distance(site.disc.centre, other.disc.centre) > apart;
                    });
                });
            (fitting == groups.end() ? groups.emplace_back() : *fitting).push_back(site);
        }
        return groups;
    }

    void refill(std::span<const Site> sites, bool toNinety, Refill& result) {
        const double longest = longestStep();
        const double expected = result.half.mean().value_or(0);
        Request counting;
        for (const Site& site : sites)
            simulation_.apply(EraseParticles{counting.counters.emplace_back(site.disc)});
        std::vector<std::vector<Point>> curves(sites.size(), {Point(0)});
        std::vector<double> highest(sites.size());
        const double goal = toNinety ? 0.9 : 0.5;
        for (double seconds = 0;
             seconds < trial_.patience && *std::min_element(highest.begin(), highest.end()) < goal;) {
            seconds += step(std::min(std::max(seconds, expected) / 30, longest));
            const std::vector<Census> counts = simulation_.engine().resolve(counting).counted;
            for (std::size_t i = 0; i < sites.size(); ++i)
                highest[i] =
                    std::max(highest[i], curves[i]
                                             .emplace_back(seconds, static_cast<double>(counts[i].total()) /
                                                                        sites[i].before)
                                             .y);
        }
        for (const std::vector<Point>& curve : curves) {
            noteCrossing(curve, 0.5, result.half);
            if (toNinety)
                noteCrossing(result.curves.emplace_back(curve), 0.9, result.ninety);
        }
    }

    static void noteCrossing(const std::vector<Point>& curve, double level, Spread& times) {
        ++times.tried;
        const auto over =
            std::find_if(curve.begin(), curve.end(), [&](Point point) { return point.y >= level; });
        if (over != curve.end())
            times.values.push_back(
                std::lerp(over[-1].x, over->x, (level - over[-1].y) / (over->y - over[-1].y)));
    }

    /// At random, or any point if a hundred tries find none.
    Point openPointOutside(const Disc& disc, std::uint64_t& draws) const {
        const Torus& world = scene().world;
        const TileGrid grid(world);
        for (int tries = 1;; ++tries) {
            const Point point = KeyedRandom(scene().seed).keyed(++draws).inUnitSquare() * world.size();
            if (tries == 100 || (world.distance(point, disc.centre) >= disc.radius &&
                                 !scene().walls.blocks(grid, grid.tileOf(point))))
                return point;
        }
    }

    /// Takes all that enters the disc and puts it back elsewhere, and counts once that has become steady.
    void drain(const Disc& disc, Refill& result) {
        const Torus world = scene().world;
        // The hole widens until it feels the whole world, which takes longer in proportion to their areas.
        const double half = result.half.mean().value_or(trial_.patience);
        const double needed = half * std::clamp(0.1 * world.area() / (disc.radius * disc.radius), 5.0, 100.0);
        const double warmUp = std::min(needed, trial_.patience);
        result.drainSteady = needed <= trial_.patience;
        const double length = std::min(half / 5, longestStep());

        double counted = 0;
        double countedSeconds = 0;
        std::uint64_t draws = 0;
        for (double seconds = 0; seconds < 2 * warmUp || countedSeconds == 0;) {
            const double stepped = step(length);
            const Census taken = simulation_.apply(Spend{{{disc, mostParticles}}}).taken.front();
            for (const Polarity polarity : scene().rules.polarities.all()) {
                std::vector<Point> points(taken[polarity]);
                for (Point& point : points)
                    point = openPointOutside(disc, draws);
                if (!points.empty())
                    simulation_.apply(AddParticles{
                        Fill::ofPoints(std::move(points), scene().rules.polarities[polarity].name)});
            }
            if (seconds >= warmUp) {
                counted += static_cast<double>(taken.total());
                countedSeconds += stepped;
            }
            seconds += stepped;
        }
        result.drain.values.push_back(counted / countedSeconds);
        ++result.drain.tried;
    }

    Simulation& simulation_;
    const RefillTrial& trial_;
    const Watcher& watcher_;
    double timestep_;
    PolaritySet measured_;
    TerrainId terrain_;
    double share_ = 0;
};

} // namespace

std::optional<double> Spread::mean() const {
    if (2 * values.size() <= tried)
        return std::nullopt;
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::optional<double> Spread::deviation() const {
    const std::optional<double> centre = mean();
    if (!centre || values.size() < 2)
        return std::nullopt;
    double squares = 0;
    for (const double value : values)
        squares += std::pow(value - *centre, 2);
    return std::sqrt(squares / static_cast<double>(values.size() - 1));
}

Refill measureRefill(Simulation& simulation, const RefillTrial& trial, const Watcher& watcher) {
    return Experiment(simulation, trial, watcher).run();
}

} // namespace manafield
