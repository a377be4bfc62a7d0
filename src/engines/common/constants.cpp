#include "engines/common/constants.hpp"
#include "core/random.hpp"

#include <glm/matrix.hpp>

#include <numbers>

namespace manafield {

namespace {

/// In steps. So short a range already gives any two distinct places no push, and keeps the exponent finite.
constexpr double shortestRange = 1e-6;

float narrowed(double value) {
    return static_cast<float>(std::min(value, 1e30));
}

/// The Taylor polynomials of f / r and of the slope in r^2 about the cutoff.
void fitSmoothPart(shared::PairLaw& terms, const ForceLaw& law, double cutoff) {
    const glm::dvec2 atCutoff =
        shared::scalar::lawAt(narrowed(cutoff * cutoff), terms, lawOptionsOf(law) | shared::fullPrecision);
    // Near the cutoff, f / r falls as r^-m and the slope as r^-n; m grows by `bend` per unit of ln r.
    const auto [exponent, bend, n] = ForceLaw{law.law, terms.range, law.shape}.exponentsAt(cutoff);
    const double m = 1 + exponent;
    terms.forceTerms = atCutoff.x * glm::dvec4(1, m / 2, m / 4 + (m * m - bend) / 8, 0);
    terms.slopeTerms = atCutoff.y * glm::dvec2(1, n / 2);
}

/// Replaces the smooth part's coefficients with those of a near part f = t^3 q(t), t = 1 - r / cutoff, that
/// meets the true near part at four points. The near slope takes over the law's whole cusp at r = 0, leaving
/// the mesh none.
void fitNearPart(shared::PairLaw& terms, double cutoff) {
    const auto nearAt = [&](double t) {
        const double r = (1 - t) * cutoff;
        const std::uint32_t options = shared::withCutoff | shared::lessSmoothPart;
        return glm::dvec2(shared::scalar::pairedLawAt(narrowed(r * r + 1e-30), terms, options)) *
               glm::dvec2(r, 1);
    };
    const auto powers = [](double t) { return std::pow(t, 3) * glm::dvec4(1, t, t * t, t * t * t); };
    const double ranges = cutoff / double{terms.range};
    constexpr std::array<double, 3> at{0.94, 0.6, 0.3};
    const glm::dmat4 conditions(powers(1), powers(at[0]), powers(at[1]), powers(at[2]));
    const glm::dvec4 values(1, nearAt(at[0]).x, nearAt(at[1]).x, nearAt(at[2]).x);
    const double slopeAtZero = nearAt(1).y;
    terms.forceTerms = values * glm::inverse(conditions);
    terms.slopeTerms = glm::dvec2(4 * slopeAtZero - ranges, ranges - 3 * slopeAtZero);
}

bool nearPartFits(const ForceLaw& law, double cutoff) {
    return cutoff < law.kind().polynomialReach * law.range;
}

float squaredEdge(double steps) {
    return static_cast<float>(std::clamp(steps * steps, double{shared::scalar::onePoint}, 1e37));
}

void addCore(shared::PairLaw& terms, const Rules& rules, double unit) {
    if (rules.core == 0 || rules.coreStrength == 0)
        return;
    const double share = rules.coreStrength / rules.fullStrength();
    const double slope = share * (rules.range / rules.core) / ForceLaw::of(rules).steepness();
    terms.core = {share, narrowed(share * unit / rules.core), std::min(slope, 1e25), 0};
    terms.edges.z = squaredEdge(rules.core / unit * (1 - edgeMargin));
}

double crowdPerSlopeAndStrength(const Rules& rules) {
    return rules.timestep / 2 * ForceLaw::of(rules).steepness() / std::max(rules.range, 1e-30);
}

shared::ForceFieldTerms termsOf(const Torus& world, const Pull& pull) {
    shared::ForceFieldTerms terms{};
    terms.centre = world.placeOf(pull.centre);
    terms.strength = narrowed(pull.strength);
    terms.coreSquared = narrowed(pull.core * pull.core);
    terms.exponent = narrowed(-(pull.falloff + 1) / 2);
    terms.accepts = pull.accepts;
    terms.throughWalls = pull.throughWalls ? 1 : 0;
    return terms;
}

shared::ForceFieldTerms termsOf(const Torus& world, const Stream& stream) {
    shared::ForceFieldTerms terms{};
    terms.centre = world.placeOf(stream.centre);
    terms.strength = narrowed(stream.speed);
    terms.isStream = 1;
    terms.accepts = stream.accepts;
    terms.throughWalls = stream.throughWalls ? 1 : 0;
    terms.direction = stream.direction;
    terms.halfSize = Point(stream.length, stream.width) / 2.0;
    return terms;
}

} // namespace

shared::PairLaw pairLawOf(const ForceLaw& law, Point unit, double cutoff) {
    const double range = std::max(law.range / unit.x, shortestRange);
    shared::PairLaw terms{};
    terms.aspect = narrowed(unit.y / unit.x);
    terms.decay = narrowed(-std::numbers::log2e / range);
    terms.range = narrowed(range);
    terms.falloff = narrowed(law.shape.falloff);
    const double core = law.shape.core * range;
    terms.tent = glm::dvec4(1, core, range, 0) * (2 / (range - core));
    terms.edges = {squaredEdge(core * (1 + edgeMargin)), squaredEdge(range * (1 - edgeMargin)), 0, 0};
    if (cutoff > 0 && !law.kind().jagged) {
        terms.inverseCutoff = narrowed(unit.x / cutoff);
        fitSmoothPart(terms, law, cutoff / unit.x);
        if (nearPartFits(law, cutoff))
            fitNearPart(terms, cutoff / unit.x);
    }
    return terms;
}

shared::PairLaw pairLawOf(const Rules& rules, const Torus& world, double cutoff) {
    shared::PairLaw terms = pairLawOf(ForceLaw::of(rules), world.unit(), cutoff);
    addCore(terms, rules, world.unit().x);
    return terms;
}

glm::dvec2 unitLawAt(const ForceLaw& law, double distance) {
    const float squared = shared::scalar::lengthSquared(narrowed(distance), 0);
    const glm::dvec2 term = shared::scalar::lawAt(squared, pairLawOf(law, Point(1), 0), lawOptionsOf(law));
    return {term.x * std::sqrt(double{squared}), term.y};
}

std::uint32_t lawOptionsOf(const ForceLaw& law) {
    return law.formula().number * shared::formulaUnit;
}

std::uint32_t nearOptionsOf(const ForceLaw& law, double cutoff) {
    return lawOptionsOf(law) | shared::withCutoff | shared::lessSmoothPart |
           (nearPartFits(law, cutoff) ? shared::fittedNearPart : 0);
}

std::uint32_t pairOptionsOf(const Rules& rules, const Plan& plan) {
    const ForceLaw law = ForceLaw::of(rules);
    return (plan.solver == Solver::mesh ? nearOptionsOf(law, plan.cutoff) : lawOptionsOf(law)) |
           (plan.solver == Solver::cells ? shared::withCutoff : 0) |
           (rules.core > 0 || areCoupled(rules, plan.present) ? shared::coupled : 0) |
           (rules.core > 0 ? shared::withCore : 0) | (plan.faded ? shared::withFade : 0) |
           (plan.precise ? shared::fullPrecision : 0);
}

shared::Motion motionOf(const Torus& world, const Rules& rules) {
    const double keep = rules.inertia ? rules.momentum : 0;
    return {.turnsPerSpeed = rules.timestep / world.size(),
            .strength = narrowed(rules.fullStrength()),
            .crowdPerSlope =
                rules.crowding ? narrowed(rules.fullStrength() * crowdPerSlopeAndStrength(rules)) : 0,
            .keep = narrowed(keep),
            .gain = narrowed(std::max(1 - keep, rules.timestep / 2)),
            .maxSpeed = narrowed(rules.maxSpeed),
            .padding = 0};
}

shared::StepConstants stepConstantsOf(const Torus& world, const Rules& rules, const Plan& plan) {
    shared::StepConstants constants{};
    constants.law = pairLawOf(rules, world, plan.cutoff);
    addPolarityTerms(constants, rules, plan.present);
    constants.motion = motionOf(world, rules);
    constants.grid = {plan.grid, world.unit()};
    constants.mesh = plan.mesh;
    constants.cutoff = narrowed(plan.cutoff);
    return constants;
}

void addRequestTerms(shared::StepConstants& constants, const Torus& world, const Rules& rules,
                     const Request& request) {
    constants.chanceKey = request.chanceKey;
    constants.terrainTiles = request.terrain.empty() ? glm::ivec2(0) : TileGrid(world).count();
    constants.terrains[0].flow = 1;
    for (const TerrainKind& kind : request.terrain.kinds())
        constants.terrains[request.terrain.idOf(kind)] = {
            narrowed(kind.flow), wholeChance(kind.turnover(rules.timestep)), {}};
}

std::vector<shared::ForceFieldTerms> forceFieldTermsOf(const Torus& world, std::span<const ForceField> fields) {
    std::vector<shared::ForceFieldTerms> terms;
    terms.reserve(fields.size());
    for (const ForceField& field : fields)
        terms.push_back(std::visit([&](const auto& kind) { return termsOf(world, kind); }, field));
    return terms;
}

shared::Reach reachOf(const Torus& world, const Disc& disc) {
    shared::Reach reach{};
    reach.centre = world.placeOf(disc.centre);
    reach.radiusSquared = narrowed(disc.radius * disc.radius);
    reach.accepts = disc.accepts;
    reach.throughWalls = disc.throughWalls ? 1 : 0;
    return reach;
}

shared::Reach reachOf(const Torus& world, const Taker& taker) {
    shared::Reach reach = reachOf(world, taker.disc);
    reach.quota = static_cast<std::uint32_t>(std::min(taker.quota, mostParticles));
    reach.minimum = static_cast<std::uint32_t>(std::min(taker.minimum, mostParticles + 1));
    if (taker.quota == 0)
        reach.accepts = 0;
    return reach;
}

double forceAt(const Rules& rules, Polarity own, Polarity other, double distance) {
    shared::PairLaw terms = pairLawOf(ForceLaw::of(rules), Point(1), 0);
    addCore(terms, rules, 1);
    const float squared = shared::scalar::lengthSquared(narrowed(distance), 0);
    const double core = shared::scalar::coreAt(squared, terms, 0).x * std::sqrt(squared);
    return rules.strength * rules.coupling(own, other) * unitLawAt(ForceLaw::of(rules), distance).x +
           rules.fullStrength() * core;
}

double crowdingStrength(const Rules& rules, const Torus& world, std::size_t count) {
    const double density = static_cast<double>(count) / world.area();
    constexpr double ringWidth = 0.02; // as a share of its radius
    double slopes = 0;
    for (int ring = 0; ring < 1000; ++ring) {
        const double r = std::sqrt(world.area() / std::numbers::pi) * std::exp(-ring * ringWidth);
        slopes += density * unitLawAt(ForceLaw::of(rules), r).y * 2 * std::numbers::pi * r * r * ringWidth;
    }
    return 1 / (slopes * crowdPerSlopeAndStrength(rules));
}

std::vector<float> partnerReaches(const Torus& world, std::size_t count, const Rules& rules, const Plan& plan) {
    if (!canMeet(rules, plan.present))
        return {};
    const double spacing = std::sqrt(world.area() / static_cast<double>(count + 1));
    std::vector<float> reaches{narrowed(std::min(rules.annihilation, 2 * world.diameter()))};
    while (reaches.front() > 3 * shared::partnerReachGrowth * spacing)
        reaches.insert(reaches.begin(), reaches.front() / shared::partnerReachGrowth);
    return reaches;
}

Push pushOf(std::uint64_t id, glm::vec3 sums, const shared::Motion& motion) {
    return {id, glm::dvec2(sums) * double{motion.strength}, shared::scalar::crowdOf(sums.z, motion)};
}

} // namespace manafield
