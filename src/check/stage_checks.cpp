#include "check/stage_checks.hpp"
#include "engines/common/polarity_terms.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace manafield {

namespace {

/// Whether single precision, or a centre rounded to a place, could swap two distances.
bool withinRounding(double a, double b, const Torus& world) {
    return std::abs(a - b) <= 1e-6 * std::max(a, b) + 4 * glm::length(world.unit());
}

double distanceTo(const Particle& particle, Point point, const Torus& world) {
    return world.distance(world.pointOf(particle.place), world.wrap(point));
}

/// Whether rounding could decide if the particle is in sight of a point.
bool onRimOfShadow(const Particle& particle, Point point, const reference::Ground& ground) {
    const Torus& world = ground.world;
    const Point offset = world.offset(world.wrap(point), world.pointOf(particle.place));
    const double slack = 1e-5 * (glm::length(offset) + world.tile);
    int seen = 0;
    for (const Point shift : {Point(1, 1), Point(1, -1), Point(-1, 1), Point(-1, -1)})
        seen += reference::chordOf(ground, world.placeOf(point), offset + slack * shift) <
                        double{shared::grazingChord}
                    ? 1
                    : 0;
    return seen % 4 != 0;
}

/// Whether rounding could change whom the particle names for a meeting. An exact tie is settled by id
/// instead.
bool namesNarrowly(const Particle& particle, const StepTrace& trace) {
    const Torus& world = trace.scene.world;
    const Point at = world.pointOf(particle.place);
    const Particle* partner = reference::partnerOf(particle, trace.before, trace.ground, trace.scene.rules);
    const double nearest = partner ? distanceTo(*partner, at, world) : trace.scene.rules.annihilation;
    const PolaritySet partners = trace.scene.rules.polarities.partnersOf(particle.polarity);
    return std::any_of(trace.before.begin(), trace.before.end(), [&](const Particle& other) {
        const double rival = &other == partner ? trace.scene.rules.annihilation : distanceTo(other, at, world);
        return other.id != particle.id && isAmong(other.polarity, partners) &&
               withinRounding(rival, nearest, world);
    });
}

/// How far rounding can move a field's value at the particle.
double roundingOf(const Pull& pull, const Particle& particle, const Torus& world) {
    const double r = std::max({distanceTo(particle, pull.centre, world), pull.core, 1e-9});
    return std::abs(pull.strength) / std::pow(r, pull.falloff) * (pull.falloff + 2) *
           (1e-5 + 2 * glm::length(world.unit()) / r);
}

double roundingOf(const Stream& stream, const Particle& particle, const Torus& world) {
    const Point d = world.offset(stream.centre, world.pointOf(particle.place));
    const Point turned(glm::dot(d, stream.direction), d.x * stream.direction.y - d.y * stream.direction.x);
    const Point beyond = glm::abs(turned) - Point(stream.length, stream.width) / 2.0;
    const bool onEdge = withinRounding(glm::length(d), glm::length(d) + std::max(beyond.x, beyond.y), world);
    return stream.speed * (onEdge ? 1.001 : 1e-5);
}

/// Whether rounding could decide if a move reaches the next tile. One of the outcomes then ends on a tile's
/// edge.
bool grazesATile(std::initializer_list<Particle> outcomes, double speedSlack, const Scene& scene) {
    const Point side = TileGrid(scene.world).size();
    const double slack = speedSlack * scene.rules.timestep + 4 * glm::length(scene.world.unit());
    return std::any_of(outcomes.begin(), outcomes.end(), [&](const Particle& outcome) {
        const Point at = scene.world.pointOf(outcome.place);
        return std::min(std::abs(std::remainder(at.x, side.x)), std::abs(std::remainder(at.y, side.y))) <=
               slack;
    });
}

bool onRim(const Particle& particle, const Disc& disc, const reference::Ground& ground) {
    const double distance = distanceTo(particle, disc.centre, ground.world);
    return withinRounding(distance, disc.radius, ground.world) ||
           (distance < disc.radius && onRimOfShadow(particle, disc.centre, ground));
}

/// Whether rounding could have changed the fate of one of these particles, and so perhaps of all of them.
bool anyCloseCall(std::span<const Particle> differing, const Request& request,
                  const reference::Ground& ground) {
    const Torus& world = ground.world;
    for (const Particle& particle : differing) {
        for (const Disc& eraser : request.erasers)
            if (onRim(particle, eraser, ground))
                return true;
        for (const Taker& taker : request.takers) {
            const double distance = distanceTo(particle, taker.disc.centre, world);
            const auto rivals = [&](double other) {
                return distance < taker.disc.radius && withinRounding(distance, other, world);
            };
            if (onRim(particle, taker.disc, ground))
                return true;
            for (const Particle& other : differing)
                if (&other != &particle && rivals(distanceTo(other, taker.disc.centre, world)))
                    return true;
            for (const Taker& other : request.takers)
                if (other.disc.centre != taker.disc.centre &&
                    rivals(distanceTo(particle, other.disc.centre, world)))
                    return true;
        }
    }
    return false;
}

std::optional<Miss> checkLook(const StepTrace& trace) {
    const Torus& world = trace.scene.world;
    const Request& request = trace.request;
    std::vector<Particle> survivors(trace.after.begin(), trace.after.end());
    const Report expected =
        reference::resolve(survivors, {.counters = request.counters, .seekers = request.seekers}, trace.ground);
    for (std::size_t i = 0; i < request.counters.size(); ++i) {
        const auto isOnRim = [&](const Particle& particle) {
            return onRim(particle, request.counters[i], trace.ground);
        };
        const Census& found = trace.report.counted[i];
        const Census& right = expected.counted[i];
        std::ptrdiff_t gap = 0;
        for (const Polarity polarity : firstPolarities())
            gap += std::abs(std::ptrdiff_t{found[polarity]} - right[polarity]);
        const auto listed = [&](const Census& census) {
            return fmt::join(std::span(census.counts).first(trace.scene.rules.polarities.size()), " + ");
        };
        if (gap > 0 && gap > std::count_if(survivors.begin(), survivors.end(), isOnRim))
            return Miss{"look", fmt::format("counter {} found {} particles, and the reference {}", i,
                                            listed(found), listed(right))};
    }
    for (std::size_t i = 0; i < request.seekers.size(); ++i) {
        const auto distanceOf = [&](const std::optional<Place>& place) {
            return place ? world.distance(world.pointOf(*place), request.seekers[i].centre)
                         : 3 * world.diameter();
        };
        const double found = distanceOf(trace.report.nearest[i]);
        if (const double right = distanceOf(expected.nearest[i]); !withinRounding(found, right, world))
            return Miss{"look",
                        fmt::format("seeker {} did not find the nearest particle, {:.6g} away", i, right)};
    }
    return std::nullopt;
}

} // namespace

std::optional<Miss> checkComparisons(const StepTrace& trace, std::span<const shared::Comparison> comparisons,
                                     std::span<const Push> bySlot, const ExactSample& sample) {
    const Scene& scene = trace.scene;
    const double strength = scene.rules.fullStrength();
    reference::Pushes pushes;
    for (const shared::Comparison& comparison : comparisons) {
        const Push& push = bySlot[comparison.slot];
        const Particle* particle = findById(trace.before, push.id);
        pushes.prepare(trace.ground, scene.rules, {particle, 1});
        const reference::ExactPush right = pushes.on(*particle, trace.before);
        const double scale = std::max({sample.scale(), glm::length(right.push), std::sqrt(right.squares)});
        const double miss = std::max(glm::distance(strength * Point(comparison.exactPush), right.push),
                                     glm::distance(strength * Point(comparison.push), push.push)) /
                            scale;
        if (miss > sample.allowed() * right.allowance ||
            strength * std::sqrt(double{comparison.squares}) > 1.01 * scale)
            return Miss{"check", fmt::format("the sums that measure its error are off by {:.2g}", miss),
                        push.id};
    }
    return std::nullopt;
}

std::optional<Miss> checkReactions(const StepTrace& trace, const ExactSample& sample, const Workers& workers) {
    const Scene& scene = trace.scene;
    const PolarityTable& table = scene.rules.polarities;
    const auto outcomeOf = [&](const Particle& particle) {
        const Particle* after = findById(trace.moved, particle.id);
        return after ? after->polarity : Polarity::none;
    };

    // The sample, and as many of the changed, who may be too few for a sample to meet.
    std::vector<const Particle*> suspects;
    Turnover seen;
    PolaritySet present = 0;
    for (const Particle& particle : trace.before) {
        present |= setOf(particle.polarity);
        if (const Polarity outcome = outcomeOf(particle); outcome != particle.polarity) {
            ++seen.left[particle.polarity];
            if (outcome != Polarity::none)
                ++seen.entered[outcome];
            if (suspects.size() < sample.pushes().size())
                suspects.push_back(&particle);
        }
    }
    Turnover reported;
    for (const Turnover& turnover : trace.report.reactions) {
        reported.left += turnover.left;
        reported.entered += turnover.entered;
    }
    // One that changed and then withered is reported twice, so only the net change can be compared.
    reported.left += trace.report.withered;
    reported.left += seen.entered;
    reported.entered += seen.left;
    if (reported.left != reported.entered)
        return Miss{"react",
                    fmt::format("{} particles changed or went, but were miscounted", seen.left.total())};
    if (canReact(scene.rules, present) || !trace.request.terrain.empty())
        for (const Push& sampled : sample.pushes())
            suspects.push_back(findById(trace.before, sampled.id));

    std::vector<Polarity> right(suspects.size());
    workers.forEach(suspects.size(), [&](std::size_t i) {
        const auto reaction = reference::reactionOf(*suspects[i], trace.before, trace.ground, scene.rules,
                                                    trace.request.chanceKey);
        right[i] = reference::withers(*suspects[i], trace.request, scene.world, scene.rules) ? Polarity::none
                   : reaction                                                                ? reaction->into
                              : suspects[i]->polarity;
    });
    for (std::size_t i = 0; i < suspects.size(); ++i) {
        const Particle& particle = *suspects[i];
        if (outcomeOf(particle) == right[i] || namesNarrowly(particle, trace))
            continue;
        const Particle* partner = reference::partnerOf(particle, trace.before, trace.ground, scene.rules);
        if (!partner || !namesNarrowly(*partner, trace))
            return Miss{"react",
                        fmt::format("it is now {}, and should be {}", table.nameOf(outcomeOf(particle)),
                                    table.nameOf(right[i])),
                        particle.id};
    }
    return std::nullopt;
}

std::optional<Miss> checkMove(const StepTrace& trace) {
    const Torus& world = trace.scene.world;
    const Rules& rules = trace.scene.rules;
    std::optional<Miss> miss;
    double worst = 1;
    const std::vector<Particle> nudged = reference::nudged(trace.before, trace.request, trace.ground);
    for (const Particle& found : trace.moved) {
        const Particle* before = findById<Particle>(nudged, found.id);
        const Push* push = findById(trace.pushes, found.id);
        if (!before || !push)
            return Miss{"move", "it changed its id", found.id};
        const Particle right = reference::moved({before->place, before->velocity, found.id, found.polarity},
                                                *push, trace.request, trace.ground, rules);

        // Rounding grows with the terms that are added, even where they cancel, and near a field's centre.
        double slack = 1e-5 * (glm::length(push->push) / push->crowd + glm::length(before->velocity)) + 1e-12;
        for (const ForceField& field : trace.request.forceFields)
            slack += std::visit([&](const auto& kind) { return roundingOf(kind, *before, world); }, field);
        slack *= std::max(1.0, rules.timestep / 2);
        const double speedMiss = glm::distance(Point(found.velocity), Point(right.velocity));
        const double placeMiss = distanceTo(found, world.pointOf(right.place), world);
        const double excess =
            std::max(speedMiss / slack, placeMiss / (slack * rules.timestep + 4 * glm::length(world.unit())));
        const auto narrowlySeen = [&](const ForceField& field) {
            return std::visit(
                [&](const auto& kind) { return onRimOfShadow(*before, kind.centre, trace.ground); }, field);
        };
        if (excess <= worst || (trace.ground.map && grazesATile({found, right}, slack, trace.scene)) ||
            std::any_of(trace.request.forceFields.begin(), trace.request.forceFields.end(), narrowlySeen))
            continue;
        worst = excess;
        miss = {"move",
                fmt::format("its velocity is off by {:.3g} and its position by {:.3g}", speedMiss, placeMiss),
                found.id};
        if (std::isnan(excess))
            break;
    }
    return miss;
}

std::optional<Miss> checkDiscs(const StepTrace& trace) {
    const Request& request = trace.request;
    std::vector<Particle> survivors(trace.moved.begin(), trace.moved.end());
    const Report expected =
        reference::resolve(survivors, {.erasers = request.erasers, .takers = request.takers}, trace.ground);
    std::vector<Particle> differing;
    std::set_symmetric_difference(survivors.begin(), survivors.end(), trace.after.begin(), trace.after.end(),
                                  std::back_inserter(differing),
                                  [](const auto& a, const auto& b) { return a.id < b.id; });

    constexpr std::size_t mostCloseCalls = 16;
    if (!differing.empty() &&
        (differing.size() > mostCloseCalls || !anyCloseCall(differing, request, trace.ground))) {
        const Particle& particle = differing.front();
        const bool erasable =
            std::any_of(request.erasers.begin(), request.erasers.end(), [&](const Disc& disc) {
                return reference::nearestIn(disc, {&particle, 1}, trace.ground) != nullptr;
            });
        const bool wrongCounts = trace.report.erased != expected.erased;
        return Miss{erasable || wrongCounts ? "erase" : "take",
                    fmt::format("it was {}; {} particles differ",
                                findById(trace.after, particle.id) ? "kept" : "deleted", differing.size()),
                    particle.id};
    }
    if (differing.empty() && (trace.report.erased != expected.erased || trace.report.taken != expected.taken)) {
        std::vector<Particle> gone;
        std::copy_if(trace.moved.begin(), trace.moved.end(), std::back_inserter(gone),
                     [&](const Particle& particle) { return !findById(trace.after, particle.id); });
        const auto narrow = [&](const Particle& particle) {
            return anyCloseCall({&particle, 1}, request, trace.ground);
        };
        if (std::none_of(gone.begin(), gone.end(), narrow))
            return Miss{trace.report.erased != expected.erased ? "erase" : "take",
                        "the right particles went, but were miscounted"};
    }
    return checkLook(trace);
}

} // namespace manafield
