#include "lab/refill.hpp"

#include "lab/excerpt.hpp"
#include "lab/long_step.hpp"
#include "lab/sites.hpp"
#include "platform/workers.hpp"
#include "sim/evenness.hpp"

#include <mutex>
#include <numeric>

namespace manafield {

namespace {

class Experiment {
public:
    Experiment(Simulation& simulation, const RefillTrial& trial, const Watcher& watcher, Point low, Point high)
        : simulation_(simulation), trial_(trial), watcher_(watcher), timestep_(scene().rules.timestep),
          measured_(scene().rules.polarities.chosen(
              scene().rules.polarities.spelled(trial.polarity, affectedParameter()))),
          terrain_(terrainOf(scene(), trial)), low_(low), high_(high) {}

    Refill run() {
        Refill result{trial_};
        result.settled = settle();
        const Snapshot settled = simulation_.snapshot();
        result.particles = settled.particles.size();
        result.evenness = evennessOf(scene().world, settled.particles);
        if (onlyRepelling() && scene().rules.crowding && scene().rules.strength > crowdingNow())
            result.crowdedFrom = crowdingNow();

        std::vector<Snapshot> moments;
        const std::vector<Site> sites = trial_.at ? momentsAt(*trial_.at, moments)
                                                  : chooseSites(simulation_, trial_, measured_, low_, high_);
        for (const Site& site : sites)
            result.count.values.push_back(site.before);
        result.count.tried = sites.size();
        result.mixedTerrain = std::any_of(sites.begin(), sites.end(), [&](const Site& site) {
            return terrain_
                       ? !trial_.at && !scene().terrain.empty() &&
                             shareOnOneTerrain(scene(), site.disc.centre, site.disc.radius) < 1
                       : terrainAt(scene(), site.disc.centre) != terrainAt(scene(), sites.front().disc.centre);
        });
        const std::size_t followed = trial_.at         ? sites.size()
                                     : trial_.halfOnly ? 0
                                                       : std::min<std::size_t>(sites.size(), 8);
        const std::vector<std::vector<Site>> groups = groupsApart(std::span(sites).subspan(followed));
        const std::size_t drained = trial_.halfOnly ? 0 : std::min<std::size_t>(followed, 2);
        double runs = 0;
        // A run to 90% takes about seven times as long as one to half, and a drain's twenty times.
        double work = static_cast<double>(7 * followed + groups.size() + 20 * drained);
        const auto begin = [&](std::size_t site, double weight) {
            runs += weight;
            if (result.half.tried > 0 &&
                result.half.values.empty()) // it looks as if there will be only three runs, and a drain
                work = runs + 7 * static_cast<double>(3 - std::min<std::size_t>(result.half.tried + 1, 3)) + 3;
            run_ = {0.1 + 0.9 * (runs - weight) / work, 0.9 * weight / work};
            simulation_.restore(moments.empty() ? settled : moments[site]);
        };
        // Where the first few sites all miss a level, the rest would only add to the wait.
        const auto open = [&](const Spread& level) { return level.tried < 3 || !level.values.empty(); };
        for (std::size_t i = 0; i < followed && open(result.half); ++i) {
            begin(i, 7);
            refill({&sites[i], 1}, !trial_.halfOnly && open(result.ninety), result);
        }
        for (std::size_t i = 0; i < groups.size() && open(result.half); ++i) {
            begin(0, 1);
            refill(groups[i], false, result);
        }
        for (std::size_t i = 0; i < drained && (i == 0 || result.half.mean()); ++i) {
            begin(i, 20);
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

    double recovery() const {
        return terrain_.value_or(0) != 0 ? scene().terrain[terrain_.value_or(0)].recovery : 0;
    }

    double longestStep() {
        simulation_.apply(SetRule{"timestep", timestep_});
        return longestStepOf(state());
    }

    /// Returns the seconds that it took. `done` is the share of its run.
    double step(double wanted, double done) {
        watcher_(run_.x + run_.y * std::clamp(done, 0.0, 1.0));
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
                step(length, static_cast<double>(steps) / static_cast<double>(steps + 400));
            }
            simulation_.apply(SetRule{"timestep", timestep_});
            const Point now(evennessOf(scene().world, simulation_.engine().particles()),
                            state().census.total());
            const Point change = glm::abs(now - std::exchange(before, now));
            const double chance =
                scene().terrain.empty() ? 0 : 1 / std::sqrt(now.y + 1); // of its births and deaths
            if (std::exchange(beforeTime, state().time) > lastCue &&
                change.x < (steady ? 0.012 : 0.025) + chance && change.y <= (0.01 + 2 * chance) * now.y + 1)
                return true;
        }
        return false;
    }

    /// One place at several moments, which are far enough apart to differ by chance.
    std::vector<Site> momentsAt(Point at, std::vector<Snapshot>& moments) {
        const bool changing = !scene().terrain.empty() || !scene().gizmos.empty() || scene().rules.inertia;
        std::vector<Site> sites;
        for (std::size_t i = 0;
             i < std::min<std::size_t>(trial_.sites, changing ? (trial_.halfOnly ? 200 : 8) : 1); ++i) {
            const double length = longestStep();
            for (double seconds = 0; i > 0 && seconds < std::clamp(recovery() / 2, 1.0, 100 * length + 1);)
                seconds += step(length, 1);
            simulation_.apply(SetRule{"timestep", timestep_});
            moments.push_back(simulation_.snapshot());
            sites.push_back({{at, trial_.radius, measured_}, countIn({at, trial_.radius, measured_})});
        }
        evenOutFewCounts(sites);
        return sites;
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
            seconds += step(std::min(std::max(seconds, expected) / 30, longest),
                            std::max(seconds / trial_.patience,
                                     std::pow(*std::min_element(highest.begin(), highest.end()) / goal, 3)));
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
        // Terrain ends that sooner, and gives back what is taken.
        const double needed =
            std::min(half * std::clamp(0.1 * world.area() / (disc.radius * disc.radius), 5.0, 100.0),
                     recovery() > 0 ? 3 * recovery() : largestValue);
        const double warmUp =
            std::min(needed, trial_.patience / (result.half.mean() ? 1 : 5)); // else it is next to nothing
        result.drainSteady = needed <= trial_.patience;
        const double length = std::min(half / 5, longestStep());

        double counted = 0;
        double countedSeconds = 0;
        std::uint64_t draws = 0;
        for (double seconds = 0; seconds < 2 * warmUp || countedSeconds == 0;) {
            const double stepped = step(length, seconds / (2 * warmUp));
            const Census taken = simulation_.apply(Spend{{{disc, mostParticles}}}).taken.front();
            for (const Polarity polarity : scene().rules.polarities.all()) {
                std::vector<Point> points(recovery() > 0 ? 0 : taken[polarity]);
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
    std::optional<TerrainId> terrain_;
    /// The box that the sites lie in.
    Point low_;
    Point high_;
    /// Of all the work: the share before the present run, and that of this run.
    Point run_{0, 0.1};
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
    std::optional<Excerpt> excerpt = excerptFor(simulation, trial);
    if (!excerpt)
        return Experiment(simulation, trial, watcher, Point(0), simulation.state().scene.world.size()).run();
    RefillTrial shifted = trial;
    if (trial.at)
        shifted.at = *trial.at - excerpt->origin;
    Simulation part(Restore{std::make_shared<const Snapshot>(std::move(excerpt->snapshot))},
                    simulation.choice());
    Refill result = Experiment(part, shifted, watcher, excerpt->low, excerpt->high).run();
    result.trial = trial;
    result.excerpt = part.state().scene.world.size();
    return result;
}

std::vector<std::string> terrainsToMeasure(const Scene& scene, const RefillTrial& trial) {
    if (trial.placed() || scene.terrain.empty())
        return {};
    const TileGrid grid(scene.world);
    std::vector<std::size_t> open(scene.terrain.kinds().size() + 1);
    for (std::size_t index = 0; index < grid.total(); ++index)
        open[scene.terrain.at(index)] += scene.walls.blocks(index) ? 0U : 1U;
    std::vector<std::string> names;
    for (const TerrainKind& kind : scene.terrain.kinds())
        if (open[scene.terrain.idOf(kind)] > 0)
            names.push_back(kind.name);
    if (20 * open.front() > grid.total() - scene.walls.count())
        names.emplace_back("none");
    return names;
}

std::vector<Refill> measureEachTerrain(const Simulation& start, const RefillTrial& trial,
                                       const Watcher& watcher) {
    const std::vector<std::string> names = terrainsToMeasure(start.state().scene, trial);
    const Restore restore{std::make_shared<const Snapshot>(start.snapshot())};
    EngineChoice choice = start.choice();
    const Workers workers(choice.kind == EngineKind::gpu || names.size() == 1 ? 1 : choice.threads);
    choice.threads = workers.threads() > 1 ? 1 : choice.threads;
    std::vector<Refill> refills(names.size());
    // Terrains differ a hundredfold in how long they take, so each counts by the time that it seems to need.
    std::vector<Point> spentAndNeeded(names.size(), Point(0));
    std::mutex mutex;
    const auto report = [&](std::size_t index, double seconds, double share) {
        const std::lock_guard lock(mutex);
        spentAndNeeded[index] = {seconds, seconds / std::max(share, 0.02)};
        const Point sum = std::accumulate(spentAndNeeded.begin(), spentAndNeeded.end(), Point(0));
        const auto waiting =
            static_cast<double>(std::count(spentAndNeeded.begin(), spentAndNeeded.end(), Point(0)));
        watcher(sum.x / (sum.y + 1e-9) * (1 - waiting / static_cast<double>(names.size())));
    };
    workers.forEach(names.size(), [&](std::size_t index) {
        Simulation simulation(restore, choice);
        RefillTrial own = trial;
        own.terrain = names[index];
        const Stopwatch stopwatch;
        refills[index] =
            measureRefill(simulation, own, [&](double share) { report(index, stopwatch.seconds(), share); });
        report(index, stopwatch.seconds(), 1);
    });
    return refills;
}

} // namespace manafield
