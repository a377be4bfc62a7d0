#include "engines/reference/stages.hpp"

#include "core/force_law.hpp"
#include "core/random.hpp"

#include <glm/geometric.hpp>

#include <map>
#include <tuple>

namespace manafield::reference {

namespace {

constexpr double anywhere = std::numeric_limits<double>::infinity();

double shortest(double gap, double size) {
    return gap - size * std::rint(gap / size);
}

Point offsetTo(const Particle& particle, Point from, const Torus& world) {
    const Point gap = world.pointOf(particle.place) - (world.wraps ? from : world.wrap(from));
    return world.wraps ? Point(shortest(gap.x, world.width), shortest(gap.y, world.height)) : gap;
}

/// Whether a field or a disc can reach the particle.
template <class Source>
bool sees(const Source& source, const Particle& particle, const Ground& ground) {
    if (source.throughWalls || !ground.map)
        return true;
    const Place eye = ground.world.placeOf(source.centre);
    return chordOf(ground, eye, offsetTo(particle, ground.world.pointOf(eye), ground.world)) <
           double{shared::grazingChord};
}

double faded(double component, double size) {
    const double t = std::clamp(10 - 20 * std::abs(component) / size, 0.0, 1.0);
    return component * t * t * (3 - 2 * t);
}

Point forceFieldAt(const Particle& particle, const Pull& pull, const Torus& world) {
    const Point d = -offsetTo(particle, pull.centre, world);
    const double r = glm::length(d);
    return r > 0 && isAmong(particle.polarity, pull.accepts)
               ? pull.strength * d / std::pow(std::max(r, pull.core), pull.falloff + 1)
               : Point(0);
}

Point forceFieldAt(const Particle& particle, const Stream& stream, const Torus& world) {
    const Point d = offsetTo(particle, stream.centre, world);
    const Point across(-stream.direction.y, stream.direction.x);
    const bool inside = std::abs(glm::dot(d, stream.direction)) < stream.length / 2 &&
                        std::abs(glm::dot(d, across)) < stream.width / 2;
    return inside && isAmong(particle.polarity, stream.accepts) ? stream.speed * stream.direction : Point(0);
}

TerrainKind terrainUnder(const Particle& particle, const Terrain& terrain, const Torus& world) {
    const TileGrid grid(world);
    const TerrainId id = terrain.at(grid.indexOf(grid.tileOf(particle.place)));
    return id == 0 ? TerrainKind() : terrain[id];
}

/// The distance to a particle that the disc covers, accepts and sees; otherwise infinite.
double distanceIn(const Disc& disc, const Particle& particle, const Ground& ground) {
    if (!isAmong(particle.polarity, disc.accepts))
        return anywhere;
    const double distance = glm::length(offsetTo(particle, disc.centre, ground.world));
    return distance < disc.radius && sees(disc, particle, ground) ? distance : anywhere;
}

Census erase(std::vector<Particle>& particles, const Disc& disc, const Ground& ground, std::size_t index,
             Sightings& sightings) {
    Census erased;
    std::erase_if(particles, [&](const Particle& particle) {
        const bool covered = distanceIn(disc, particle, ground) < anywhere;
        if (covered) {
            ++erased[particle.polarity];
            sightings.add({particle.place, particle.polarity, index});
        }
        return covered;
    });
    return erased;
}

std::vector<Census> take(std::vector<Particle>& particles, std::span<const Taker> takers, const Ground& ground,
                         Sightings& sightings) {
    using Offer = std::tuple<double, std::uint64_t, Particle*>; // sorts by distance, then by id
    std::vector<std::vector<Offer>> offers(takers.size());
    for (Particle& particle : particles) {
        std::pair<double, std::size_t> nearest{anywhere, 0};
        for (std::size_t i = 0; i < takers.size(); ++i)
            if (takers[i].quota > 0)
                nearest = std::min(nearest, {distanceIn(takers[i].disc, particle, ground), i});
        if (nearest.first < anywhere)
            offers[nearest.second].emplace_back(nearest.first, particle.id, &particle);
    }
    std::vector<Census> taken(takers.size());
    for (std::size_t i = 0; i < takers.size(); ++i) {
        std::sort(offers[i].begin(), offers[i].end());
        offers[i].resize(offers[i].size() < takers[i].minimum ? 0
                                                              : std::min(offers[i].size(), takers[i].quota));
        for (const auto& [distance, id, particle] : offers[i]) {
            ++taken[i][particle->polarity];
            sightings.add({particle->place, particle->polarity, i});
            particle->place = shared::asDeleted(particle->place);
        }
    }
    std::erase_if(particles, [](const Particle& particle) { return shared::isDeleted(particle.place); });
    return taken;
}

} // namespace

void Pushes::prepare(const Ground& ground, const Rules& rules, Particles wanted, const Workers& workers) {
    ground_ = ground;
    rules_ = rules;
    if (!ground.map)
        return;
    views_.follow(ground.map, rules);
    for (const Particle& particle : wanted)
        views_.want(particle.place);
    views_.prepare(workers);
}

ExactPush Pushes::on(const Particle& particle, Particles all) const {
    const Rules& rules = rules_;
    ExactPush sum{{.id = particle.id}};
    const bool beside = ground_.map && views_.besideWalls(particle.place);
    if (beside && ground_.map->blocks(particle.place))
        return sum;
    const Torus world = beside ? ground_.world : ground_.world.endless();
    const ForceLaw law = ForceLaw::of(rules);
    const double reach = beside ? sightReachOf(law, rules.core, world) : anywhere;
    double load = 0;
    const PolarityRow& own = rules.polarities[particle.polarity];
    double slopes = 0; // times the range, which may be too small to divide by
    for (const Particle& other : all) {
        if (other.id == particle.id)
            continue;
        const Point d = offsetTo(particle, world.pointOf(other.place), world);
        const double r = glm::length(d);
        if (r > reach)
            continue;
        const double clarity =
            beside ? std::max(1 - chordOf(ground_, particle.place, -d) / double{shared::opaqueChord}, 0.0) : 1;
        const double c = own.push[other.polarity] * (own.push[other.polarity] < 0 ? rules.attraction : 1);
        const LawValue value = law.exactAt(r);
        const double f = clarity * (c * rules.strength * value.force +
                                    (r < rules.core ? rules.coreStrength * (1 - r / rules.core) : 0));
        if (r > 0) {
            sum.push += f * (world.wraps ? Point(faded(d.x, world.width), faded(d.y, world.height)) : d) / r;
            load += f;
        }
        slopes += clarity * std::abs(c) * rules.strength * law.steepness() * value.slope;
        if (r > 0 && r < rules.core * (1 - edgeMargin))
            slopes += clarity * rules.coreStrength / rules.core * rules.range;
        sum.squares += f * f;
    }
    const glm::dvec3 view = beside ? views_.at(particle.place) : glm::vec3(0, 0, 1);
    const double root = load > 0 ? std::sqrt(load / rules.fullStrength()) : 0;
    sum.push +=
        rules.fullStrength() * (root * root + 0.8 * root / (root + 0.5)) * Point(view) / std::max(view.z, 0.01);

    sum.allowance = beside ? allowanceBesideWalls(sum.squares, load * std::clamp(1 - view.z, 0.0, 1.0)) : 1;
    const double share = std::clamp(view.z, 0.1, 1.0);
    if (rules.crowding && rules.fullStrength() > 0)
        sum.crowd = std::max(1.0, rules.timestep / 2 * slopes / rules.range / share) *
                    (1 + dragOf(rules, world) * std::max(0.7 - share, 0.0));
    return sum;
}

const Particle* nearestIn(const Disc& disc, Particles all, const Ground& ground, const Particle* except) {
    std::tuple<double, std::uint64_t, const Particle*> nearest{anywhere, 0, nullptr};
    for (const Particle& particle : all)
        if (const double distance = distanceIn(disc, particle, ground);
            distance < anywhere && !(except && except->id == particle.id))
            nearest = std::min(nearest, {distance, particle.id, &particle});
    return std::get<const Particle*>(nearest);
}

const Particle* partnerOf(const Particle& particle, Particles all, const Ground& ground, const Rules& rules) {
    return nearestIn({ground.world.pointOf(particle.place), rules.annihilation,
                      rules.polarities.partnersOf(particle.polarity)},
                     all, ground, &particle);
}

std::optional<Reaction> reactionOf(const Particle& particle, Particles all, const Ground& ground,
                                   const Rules& rules, std::uint32_t chanceKey) {
    const auto chanceOf = [&](double meanSeconds) {
        return wholeChance(meanSeconds > 0 ? -std::expm1(-rules.timestep / meanSeconds) : 1);
    };
    const PolarityRow& own = rules.polarities[particle.polarity];
    const Particle* partner = partnerOf(particle, all, ground, rules);
    const Particle* named = partner ? partnerOf(*partner, all, ground, rules) : nullptr;
    if (named && named->id == particle.id &&
        shared::pairMeets(chanceOf(rules.meetingTime), keyOfId(particle.id), keyOfId(partner->id), chanceKey)) {
        const Polarity into = own.meets[partner->polarity].value_or(particle.polarity);
        if (into == Polarity::none &&
            rules.polarities[partner->polarity].meets[particle.polarity] == Polarity::none)
            return Reaction{Fate::annihilated, into,
                            std::pair(particle.polarity, particle.id) <
                                std::pair(partner->polarity, partner->id)};
        if (into != particle.polarity)
            return Reaction{Fate::met, into, true};
    }
    if (own.lifetime > 0 && own.becomes != particle.polarity &&
        shared::happens(chanceOf(own.lifetime), keyOfId(particle.id), chanceKey))
        return Reaction{Fate::expired, own.becomes, true};
    return std::nullopt;
}

std::vector<Particle> nudged(Particles all, const Request& request, const Ground& ground) {
    std::vector<Particle> particles(all.begin(), all.end());
    if (request.nudgeKey == 0)
        return particles;
    const auto pointOf = [](const Particle& particle) {
        return std::pair(particle.place.x / 2, particle.place.y / 2);
    };
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> onPoint;
    for (const Particle& particle : all)
        ++onPoint[pointOf(particle)];
    for (Particle& particle : particles)
        if (onPoint[pointOf(particle)] > 1)
            particle.place = shared::nudged(particle.place, keyOfId(particle.id), request.nudgeKey,
                                            ground.map ? ground.map->grid().tiles : glm::uvec2(0));
    return particles;
}

bool withers(const Particle& particle, const Request& request, const Torus& world, const Rules& rules) {
    const double recovery = terrainUnder(particle, request.terrain, world).recovery;
    return recovery > 0 && shared::withers({1, wholeChance(-std::expm1(-rules.timestep / recovery)), {}},
                                           keyOfId(particle.id), request.chanceKey);
}

Particle moved(Particle particle, const Push& push, const Request& request, const Ground& ground,
               const Rules& rules) {
    const Torus& world = ground.world;
    Point u = push.push / push.crowd;
    for (const ForceField& field : request.forceFields)
        u += std::visit(
            [&](const auto& kind) {
                return sees(kind, particle, ground) ? forceFieldAt(particle, kind, world) : Point(0);
            },
            field);
    u *= terrainUnder(particle, request.terrain, world).flow;

    const double keep = rules.inertia ? rules.momentum : 0;
    Point v = keep * Point(particle.velocity) + std::max(1 - keep, rules.timestep / 2) * u;
    if (glm::length(v) > rules.maxSpeed)
        v *= rules.maxSpeed / glm::length(v);
    if (ground.map)
        return movedAmongWalls(particle, v, *ground.map, rules);
    particle.velocity = v;
    particle.place = world.placeOf(world.pointOf(particle.place) + v * rules.timestep);
    return particle;
}

Report resolve(std::vector<Particle>& particles, const Request& request, const Ground& ground) {
    Report report;
    for (const Disc& disc : request.erasers)
        report.erased.push_back(
            erase(particles, disc, ground, report.erased.size(), report.seen(Fate::erased)));
    report.taken = take(particles, request.takers, ground, report.seen(Fate::taken));
    for (const Disc& disc : request.counters) {
        Census& census = report.counted.emplace_back();
        for (const Particle& particle : particles)
            if (distanceIn(disc, particle, ground) < anywhere)
                ++census[particle.polarity];
    }
    for (const Seeker& seeker : request.seekers) {
        const Particle* nearest = nearestIn(
            seeker.discIn(ground.world, ground.map && !ground.map->walls().empty()), particles, ground);
        report.nearest.push_back(nearest ? std::optional(nearest->place) : std::nullopt);
    }
    return report;
}

} // namespace manafield::reference
