#include "lab/tuner.hpp"

#include "core/errors.hpp"
#include "lab/sites.hpp"
#include "sim/scene_keys.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// The search works in logarithms, where a refill time is close to a straight line.
struct Attempt {
    double value = 0;
    /// ln(seconds / goal); infinite if the disc was never half full.
    double miss = 0;
    std::optional<double> crowdedFrom{};

    bool near() const { return std::abs(miss) < 0.2; }
};

void scaleForceFields(Scene& scene, double factor) {
    for (const GizmoKind& kind : gizmoKinds())
        scene.patternOf(kind);
    for (auto* list : {&scene.defaults, &scene.gizmos})
        for (AnyGizmo& gizmo : *list)
            for (const Parameter<Gizmo>& parameter : gizmo.kind().parameters)
                if (parameter.drives)
                    parameter.write(*gizmo,
                                    parameter.nearestAllowed(toDigits(parameter.get(*gizmo) * factor, 4)));
}

/// How hard the field resists being squeezed, up to a constant. For one law and density, that is all that a
/// gizmo's field has to be weighed against.
double stiffnessOf(const Rules& rules) {
    const ForceLaw law = ForceLaw::of(rules);
    return rules.strength * std::pow(rules.range, law.shortRanged() ? 3 : std::min(law.shape.falloff, 3.0));
}

/// Whether the scene's author has chosen a limit for its sources to fill up to.
bool fillsToItsLimit(const Scene& scene) {
    Rules longStep = scene.rules;
    longStep.timestep = 1000;
    const auto spawns = [&](AnyGizmo gizmo) { return gizmo->ask(longStep).births > 0; };
    return scene.rules.limit != Rules().limit && scene.rules.limit > scene.particlesAtStart() &&
           (scene.rules.regrowth > 0 || std::any_of(scene.gizmos.begin(), scene.gizmos.end(), spawns));
}

double numberIn(const Scene& scene, const SceneKey& key) {
    const Value value = key.read(scene);
    if (key.parameter.type > ValueType::whole || value == Value())
        throw InputError(fmt::format("the scene has no number at {}", key.parameter.key));
    return std::get<double>(value);
}

class Tuner {
public:
    Tuner(Scene scene, TuningGoal goal, const EngineChoice& engine, Solver solver, const Watcher& watcher)
        : scene_(std::move(scene)), goal_(std::move(goal)), simulation_(Scene(), engine, solver),
          watcher_(watcher), from_(numberIn(scene_, key_)) {
        if (goal_.adjustsRange())
            bounds_ = {1e-3 * ForceLaw::of(scene_.rules).longestEvenRange(scene_.world),
                       ForceLaw::of(scene_.rules).longestEvenRange(scene_.world)};
        if (goal_.adjustsStrength() && scene_.rules.crowding && scene_.particlesAtStart() > 0 &&
            scene_.rules.core == 0 && scene_.rules.polarities == PolarityTable())
            bounds_.high = std::min(
                toDigits(2 * crowdingStrength(scene_.rules, scene_.world, scene_.particlesAtStart()), 3),
                bounds_.high);
    }

    Tuning run() {
        constexpr std::size_t mostAttempts = 24;
        constexpr std::ptrdiff_t averaged = 3;
        double value = allowed(from_ > 0 ? from_ : 1);
        while (attempts_.size() < mostAttempts &&
               std::count_if(attempts_.begin(), attempts_.end(), std::mem_fn(&Attempt::near)) < averaged) {
            attempt(value);
            const double next = allowed(proposal());
            if ((next == value && !attempts_.back().near()) || ruledByTerrain())
                giveUp();
            value = next;
        }
        if (std::none_of(attempts_.begin(), attempts_.end(), std::mem_fn(&Attempt::near)))
            giveUp();

        RefillTrial trial = goal_.trial;
        trial.patience = std::max(trial.patience, 20 * goal_.seconds);
        for (int round = 0;; ++round) {
            Tuning tuning{variant(value), goal_.key, from_, value, measure(value, trial, 0.6, 0.4)};
            if (goal_.adjustsRange() && scene_.rules.core > 0)
                tuning.core = tuning.scene.rules.core;
            if (std::abs(tuning.check.half.mean().value_or(never) / goal_.seconds - 1) <= 0.1)
                return tuning;
            attempts_.push_back({value, missOf(tuning.check), tuning.check.crowdedFrom});
            if (round == 1) {
                attempts_.erase(attempts_.begin(), attempts_.end() - 1);
                giveUp(". It varies too much from seed to seed; try more sites or a larger radius");
            }
            value = allowed(proposal());
        }
    }

private:
    Scene variant(double value) const {
        Scene scene = scene_;
        key_.write(scene, value);
        if (goal_.adjustsRange()) // the core keeps its share, as the tent law needs
            scene.rules.core = toDigits(scene.rules.core * value / from_, 4);
        requireRoom(scene.particlesAtStart());
        if (stiffnessOf(scene_.rules) > 0 && goal_.scalesFields())
            scaleForceFields(scene, stiffnessOf(scene.rules) / stiffnessOf(scene_.rules));
        if (goal_.key != "rules.limit" && scene.particlesAtStart() > 0 && !fillsToItsLimit(scene) &&
            scene.terrain.empty())
            scene.rules.limit = scene.particlesAtStart();
        return scene;
    }

    /// Three digits, within the bounds, and as near as the key's own range and type let it be.
    double allowed(double wanted) const {
        const double value = std::clamp(toDigits(wanted, 3), bounds_.low, bounds_.high);
        return key_.parameter.nearestAllowed(key_.parameter.type == ValueType::whole ? std::max(value, 1.0)
                                                                                     : value);
    }

    /// Each time on a new seed.
    Refill measure(double value, const RefillTrial& trial, double shareBefore, double share) {
        Scene scene = variant(value);
        scene.seed = scramble(scene.seed + attempts_.size()) >> 11U;
        simulation_.apply(LoadScene{scene});
        return measureRefill(simulation_, trial, [&](double done) { watcher_(shareBefore + share * done); });
    }

    double missOf(const Refill& refill) const {
        return std::log(refill.half.mean().value_or(never) / goal_.seconds);
    }

    void attempt(double value) {
        const double left = 0.6 * std::pow(0.8, attempts_.size());
        RefillTrial quick = goal_.trial;
        quick.patience = 4 * goal_.seconds;
        quick.halfOnly = true;
        const Refill refill = measure(value, quick, 0.6 - left, 0.2 * left);
        if (refill.count.tried == 0 && attempts_.empty())
            throw InputError(
                fmt::format("a disc of radius {:g} holds too few of this scene's particles to time its refill",
                            goal_.trial.radius));
        lastCount_ = refill.count.mean().value_or(0);
        attempts_.push_back({value, missOf(refill), refill.crowdedFrom});
        // Where gizmos make the sites differ, more of them keep the mean's own error near 3%.
        if (const auto deviation = refill.half.deviation();
            deviation && std::abs(attempts_.back().miss) < 0.5) {
            const double needed = std::pow(*deviation / refill.half.mean().value_or(1) / 0.03, 2);
            goal_.trial.sites = std::max(goal_.trial.sites, static_cast<std::size_t>(std::min(needed, 200.0)));
        }
    }

    /// Whether the place has a recovery, and three very different values of another key have left its time
    /// alike.
    bool ruledByTerrain() const {
        const TerrainId id = terrainOf(scene_, goal_.trial).value_or(0);
        const auto alike = [&](const Attempt& each) {
            return !each.near() && std::abs(each.miss - attempts_.front().miss) < 0.15;
        };
        return id != 0 && scene_.terrain[id].recovery > 0 && !goal_.key.ends_with(".recovery") &&
               ((goal_.scalesFields() && scene_.terrain[id].flow == 0) ||
                (attempts_.size() >= 3 && std::isfinite(attempts_.front().miss) &&
                 std::abs(std::log(attempts_.back().value / attempts_.front().value)) > 1.5 &&
                 std::all_of(attempts_.begin(), attempts_.end(), alike)));
    }

    const Attempt& best() const {
        return *std::min_element(attempts_.rbegin(), attempts_.rend(), [](const Attempt& a, const Attempt& b) {
            return std::abs(a.miss) < std::abs(b.miss);
        });
    }

    /// d ln(seconds) / d ln(value), from the best attempt to the nearest that differs by more than noise. Until
    /// there is one, theory gives it: the refill rate goes as strength * density * range^3.
    double slope() const {
        const Attempt* other = nullptr;
        for (const Attempt& each : attempts_)
            if (std::isfinite(each.miss) && each.value != best().value &&
                std::abs(each.miss - best().miss) > 0.3 &&
                (!other || std::abs(each.miss) < std::abs(other->miss)))
                other = &each;
        if (other)
            return (other->miss - best().miss) / std::log(other->value / best().value);
        const bool slowing = goal_.key.starts_with("world.") || goal_.key.ends_with(".recovery") ||
                             goal_.key == "rules.falloff" || goal_.key == "rules.timestep";
        return goal_.adjustsRange() ? -3 : slowing ? 1 : -1;
    }

    double proposal() const {
        const auto landing = [&](const Attempt& from) {
            return std::log(from.value) - std::clamp(from.miss / slope(), -1.4, 1.4);
        };
        double sum = 0;
        double near = 0;
        for (const Attempt& each : attempts_)
            if (each.near()) {
                sum += landing(each);
                ++near;
            }
        if (near > 0)
            return std::exp(sum / near);

        // The latest attempt and the closest on the other side of the goal, if there is one, enclose it.
        const Attempt& latest = attempts_.back();
        const double at = std::log(latest.value);
        double across = never;
        for (const Attempt& each : attempts_)
            if ((each.miss > 0) != (latest.miss > 0) && std::abs(std::log(each.value) - at) < std::abs(across))
                across = std::log(each.value) - at;
        const double move = landing(latest) - at;
        const bool inside =
            std::isinf(across) || (std::isfinite(latest.miss) && move / across > 0 && move / across < 0.9);
        return std::exp(at + (inside ? move : across / 2));
    }

    [[noreturn]] void giveUp(std::string_view reason = {}) const {
        const Attempt& nearest = best();
        std::string why;
        if (std::isinf(nearest.miss))
            why = fmt::format("up to {:g}, the disc is not half full within {:g} s", attempts_.back().value,
                              4 * goal_.seconds);
        else
            why = fmt::format("the nearest is {:.3g} s, at {:g}", goal_.seconds * std::exp(nearest.miss),
                              nearest.value);
        const double quickest = (1 - std::sqrt(0.5)) * goal_.trial.radius / scene_.rules.maxSpeed;
        const auto alike = [&](const Attempt& each) { return std::abs(each.miss - nearest.miss) < 0.3; };
        if (ruledByTerrain())
            why += ". The terrain's recovery sets the time there, so adjust recovery instead";
        else if (lastCount_ < 5)
            why += fmt::format(
                ". Once the field has settled, a disc holds only {:.2g} particles, which is too few to time",
                lastCount_);
        else if (nearest.miss > 0 && goal_.seconds < 1.2 * quickest)
            why += fmt::format(". At max_speed {:g}, the particles need about {:.2g} s just to get there",
                               scene_.rules.maxSpeed, quickest);
        else if (nearest.miss > 0 && nearest.crowdedFrom)
            why += fmt::format(". The field is crowded, so more strength than {:.3g} changes nothing; a "
                               "shorter timestep raises that",
                               *nearest.crowdedFrom);
        else if (nearest.miss > 0 && goal_.adjustsRange() && attempts_.back().value == bounds_.high)
            why += ". A longer range would make like particles clump in this world; try adjusting strength";
        else if (!reason.empty())
            why += reason;
        else if (nearest.miss < 0 && (scene_.rules.regrowth > 0 || !scene_.gizmos.empty()))
            why += ". Regrowth or gizmos fill the disc whatever the push does";
        else if (std::all_of(attempts_.begin(), attempts_.end(), alike))
            why += ". That key hardly changes the refill";
        else
            why += ". The time does not move steadily toward the goal with that key; try another";
        throw std::runtime_error(
            fmt::format("no value of {} gives a half refill in {:g} s: {}", goal_.key, goal_.seconds, why));
    }

    Scene scene_;
    TuningGoal goal_;
    SceneKey key_ = SceneKey::find(scene_, goal_.key);
    Simulation simulation_;
    const Watcher& watcher_;
    double from_;
    Interval bounds_{1e-9, largestValue};
    std::vector<Attempt> attempts_;
    double lastCount_ = 0;
};

} // namespace

TuningGoal placedIn(const Scene& scene, TuningGoal goal) {
    const std::vector<std::string> names = terrainsToMeasure(scene, goal.trial);
    const auto rankOf = [&](const std::string& name) {
        const TerrainId id = scene.terrain.namedOrNone(name);
        const double particles =
            id == 0 ? 0 : scene.terrain[id].levelOf() * static_cast<double>(scene.terrain.countOf(id));
        return std::tuple(goal.key.starts_with("terrain." + name + '.'), particles, scene.terrain.countOf(id));
    };
    if (!names.empty())
        goal.trial.terrain =
            *std::max_element(names.begin(), names.end(), [&](const std::string& a, const std::string& b) {
                return rankOf(a) < rankOf(b);
            });
    goal.key = keyAtPlace(scene, goal.trial, goal.key);
    return goal;
}

Scene sceneOfCounts(const State& state) {
    Scene scene = state.scene;
    const auto ofTerrain = [](const Fill& fill) {
        return fill.shape == Shape::terrain;
    }; // whose count is never exact
    if (scene.particlesAtStart() == state.census.total() ||
        std::any_of(scene.fills.begin(), scene.fills.end(), ofTerrain))
        return scene;
    scene.fills.clear();
    for (const Polarity polarity : scene.rules.polarities.all())
        if (state.census[polarity] > 0)
            scene.fills.push_back(
                {.count = state.census[polarity], .polarity = scene.rules.polarities[polarity].name});
    return scene;
}

Tuning tuneRefill(const Scene& scene, const TuningGoal& goal, const EngineChoice& engine, Solver solver,
                  const Watcher& watcher) {
    return Tuner(scene, placedIn(scene, goal), engine, solver, watcher).run();
}

} // namespace manafield
