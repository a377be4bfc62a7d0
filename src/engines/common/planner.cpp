#include "engines/common/planner.hpp"

#include "engines/common/error_model.hpp"
#include "engines/common/sight_plan.hpp"

#include <numbers>

namespace manafield {

namespace {

constexpr double unaffordable = std::numeric_limits<double>::infinity();
/// The share of the tolerance that the predicted error may use. The rest covers chance and fast arithmetic.
constexpr double cutoffShare = 0.7;
constexpr double meshShare = 0.76;
/// The share of the time of the steps that routine checks of the error may take.
constexpr double checkShare = 0.012;
constexpr double mostSamples = 4096;
/// In node spacings. Under it, the error model no longer holds.
constexpr double shortestNearCutoff = 1.6;
/// Bounds the GPU's loop over rows, and keeps a row many steps of a place high.
constexpr double mostRows = 8192;

struct Priced {
    Plan plan;
    double cost = unaffordable;
};

Priced cheaper(const Priced& a, const Priced& b) {
    return b.cost < a.cost ? b : a;
}

/// Multiples of 16 with no prime factor over 5, ascending.
std::vector<std::uint32_t> meshSides(std::uint32_t longest) {
    std::vector<std::uint32_t> sides;
    for (const std::uint32_t odd : {1U, 3U, 5U, 9U, 15U, 27U, 45U})
        for (std::uint32_t side = odd * shared::kernelBlock; side <= longest; side *= 2)
            sides.push_back(side);
    std::sort(sides.begin(), sides.end());
    return sides;
}

/// The thinnest that the field may get before it is planned anew. Thin fields need the longest cutoffs.
double leastDensityOf(const Problem& problem) {
    const double clumping = std::max(problem.clumping / problem.costs.clumpingSlack, 1.0);
    return std::max(problem.count / countSlack, 2.0) * clumping / problem.world.area() *
           (problem.lopsided ? 0.5 : 1);
}

double occupiedAreaOf(const Problem& problem) {
    // Clumping is measured in bins of a few mean spacings. A clump that fills few of them may be far tighter.
    // So may a line, which fills about the root of their number.
    const bool unresolved =
        problem.clumping > std::max(std::min(problem.count / 500, std::sqrt(problem.count) / 4), 4.0);
    return unresolved ? 0 : problem.world.area() / (2 * problem.clumping - 1);
}

class Planner {
public:
    explicit Planner(const Problem& problem)
        : problem_(problem), world_(problem.world.endless()), costs_(problem.costs),
          count_(std::max(problem.count, 2.0)), density_(count_ * problem.clumping / world_.area()),
          spacing_(1 / std::sqrt(density_)),
          errors_(problem.law, world_, leastDensityOf(problem), occupiedAreaOf(problem)),
          fullCutoff_(findFullCutoff()) {}

    Plan plan(Solver wanted) const {
        if (problem_.strictness >= mostStrictness)
            wanted = Solver::direct;
        const bool any = wanted == Solver::automatic;
        Priced best;
        if (any || wanted == Solver::direct)
            best = direct();
        if ((any || wanted == Solver::cells) && problem_.law.shortRanged())
            best = cheaper(best, cells());
        if ((any || wanted == Solver::mesh) && !problem_.law.kind().jagged)
            best = cheapestMesh(best);
        if (best.cost == unaffordable)
            return plan(Solver::automatic);
        const auto [sight, sightCost] = sightPlanFor(problem_);
        best.plan.sight = sight;
        const double besideWalls = shareBesideWalls(problem_);
        if (sight.cutoff > 0 && (besideWalls == 1 || best.plan.solver == Solver::direct))
            best.plan.grid = listed(Solver::cells, sight.cutoff).plan.grid;
        best.plan.seconds = (costs_.step + best.cost * (1 - besideWalls / 2) + sightCost) * 1e-9;
        return finished(best.plan);
    }

private:
    /// On a lattice, the errors of pairs are not independent, and add up to several times the prediction.
    double tolerance() const {
        return problem_.tolerance / problem_.strictness / (problem_.regular ? 5 : problem_.lopsided ? 1.25 : 1);
    }

    /// Rounding must not cut off the rim of the core.
    double coreReach() const { return std::min(1.002 * problem_.core, 1.01 * world_.diameter()); }

    /// The distance past which pairs may be left out.
    double findFullCutoff() const {
        if (const double end = problem_.law.reach(100); end == problem_.law.reach(1) && std::isfinite(end))
            return std::min(end, 1.01 * world_.diameter());
        double tooShort = std::min(problem_.law.range, world_.diameter());
        double enough = 1.01 * world_.diameter();
        tooShort = std::max(tooShort, enough * 1e-9);
        while (enough > 1.005 * tooShort) {
            const double middle = std::sqrt(tooShort * enough);
            (errors_.ofCutoff(middle, problem_.planes > 1) <= cutoffShare * tolerance() ? enough : tooShort) =
                middle;
        }
        return std::max(enough, coreReach());
    }

    Plan finished(Plan plan) const {
        const bool direct = plan.solver == Solver::direct;
        plan.present = problem_.present;
        plan.faded = (direct ? fullCutoff_ : plan.cutoff) > 0.45 * world_.shorterSide();
        // An error in r is multiplied by the law's steepness at the nearest neighbours.
        const ForceLaw& law = problem_.law;
        const double steepness = std::max(law.shortRanged() ? spacing_ / law.range : 0, law.steepness());
        // A plan that missed a little has its solver to blame. One that still misses may have its arithmetic.
        const double aim = problem_.tolerance / std::max(problem_.strictness / 8, 1.0);
        plan.precise = aim < 0.001 * std::max(1.0, steepness / 2) || (direct && count_ < 200);
        plan.check = checksOf(plan);
        return plan;
    }

    CheckPlan checksOf(const Plan& plan) const {
        const double reach =
            problem_.law.shortRanged() ? fullCutoff_ + problem_.law.reach(4) : 2 * world_.diameter();
        const auto [candidates, rows] = workOn(plan.grid, reach);
        const double perSample =
            (plan.sight.cutoff > 0 ? 6 : 2) * candidates * costs_.directPair + (rows + 2) * costs_.checkRow;
        const double step = plan.seconds * 1e9;
        // Fewer samples than fill the device take no less time, and far fewer would say little.
        const double fewest = std::max(costs_.width / shared::groupSize, 16.0);
        const double interval = std::ceil((costs_.check + fewest * perSample) / (checkShare * step));
        const auto samplesFor = [&](double nanoseconds, double least) {
            return static_cast<std::uint32_t>(
                std::clamp((nanoseconds - costs_.check) / perSample, least, mostSamples));
        };
        // A thorough check follows a new plan, which has cost milliseconds already.
        return {reach, candidates, samplesFor(interval * checkShare * step, fewest),
                static_cast<std::uint32_t>(std::min(interval, 1000.0)), samplesFor(step / 4 + 1e5, 256)};
    }

    /// Many small clumps measure as one great one would, in which all pairs are the cheaper way. But if the
    /// guess is wrong, they cost many times as much.
    Priced cells() const {
        Priced priced = listed(Solver::cells, fullCutoff_);
        if (priced.plan.candidates > count_ / 2 && std::pow(fullCutoff_, 2) < world_.area() / 30)
            priced.cost = std::min(priced.cost, 0.99 * direct().cost);
        return priced;
    }

    Priced direct() const {
        Priced priced = listed(Solver::direct, 2 * spacing_); // annihilation still uses the cells
        priced.plan.cutoff = 0;
        priced.plan.candidates = count_;
        priced.cost = std::max(count_, costs_.width) * count_ * costs_.directPair;
        return priced;
    }

    /// The pairs that a particle tries, and the rows that it visits.
    std::pair<double, double> workOn(glm::uvec2 grid, double cutoff) const {
        const Point cell = world_.size() / Point(grid);
        const bool inBlocks = costs_.lanes > 1;
        const double block = inBlocks ? std::max(costs_.lanes / (density_ * cell.y), cell.x) : 0;
        const double reachInRows = cutoff / cell.y;
        const double rows =
            std::min(inBlocks ? 2 * std::ceil(reachInRows - 0.1) + 1 : 2 * reachInRows + 1, 1.0 * grid.y);
        // A disc, drawn out by the block and by the cells that its edge cuts.
        const double meanChord = 2 * cutoff * std::lerp(1.0, std::numbers::pi / 4, std::max(1 - 3 / rows, 0.0));
        const double width = std::min(meanChord + block + cell.x, world_.width);
        return {std::min(density_ * std::max(rows, 1.0) * cell.y * width, count_), rows};
    }

    double pairCostOf(Solver solver, double cutoff) const {
        if (solver != Solver::mesh)
            return costs_.listedPair;
        const bool fitted = shared::has(nearOptionsOf(problem_.law, cutoff), shared::fittedNearPart);
        return costs_.nearPair * (fitted ? 1 : problem_.law.formula().cost);
    }

    /// The best cell list for a cutoff.
    Priced listed(Solver solver, double cutoff) const {
        const double pairCost = pairCostOf(solver, cutoff);
        const double mostCells = static_cast<double>(costs_.mostCells);
        const double reach = std::max(cutoff, spacing_);
        Priced best;
        for (const double rowsInReach : {0.06, 0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 32.0})
            for (const double widthInSpacings : {0.25, 0.5, 1.0, 2.0, 4.0, 10.0, 30.0, 100.0}) {
                const double rows =
                    std::clamp(world_.height / reach * rowsInReach, 1.0, std::min(mostRows, mostCells));
                const double columns =
                    std::clamp(world_.width / (spacing_ * widthInSpacings), 1.0, mostCells / rows);
                const glm::uvec2 grid(columns, rows);
                const auto [candidates, visits] = workOn(grid, cutoff);
                const double cost =
                    std::max(count_, costs_.width) * (candidates * pairCost + visits * costs_.row) +
                    columns * rows * costs_.cell;
                best = cheaper(
                    best, {{.solver = solver, .grid = grid, .cutoff = cutoff, .candidates = candidates}, cost});
            }
        return best;
    }

    Priced meshed(glm::uvec2 mesh, double cutoff) const {
        Priced priced = listed(Solver::mesh, std::max(cutoff, coreReach()));
        priced.plan.mesh = mesh;
        const double channels =
            (shared::scalar::layerCount(problem_.planes) + shared::scalar::channelCount(problem_.planes)) / 3.0;
        priced.cost +=
            costs_.meshStep + count_ * costs_.meshParticle + channels * mesh.x * mesh.y * costs_.meshNode;
        return priced;
    }

    double spacingOf(glm::uvec2 mesh) const { return std::max(world_.width / mesh.x, world_.height / mesh.y); }

    /// The meshes worth trying, the likeliest first.
    std::vector<glm::uvec2> meshes() const {
        const std::vector<std::uint32_t> sides = meshSides(costs_.longestMeshSide);
        const double slenderness = world_.shorterSide() / std::max(world_.width, world_.height);
        std::vector<std::pair<double, glm::uvec2>> ranked;
        // A narrow world's fade is narrow too. Where pushes reach it, it needs finer cells across than along.
        const bool narrow = slenderness < 0.4 && fullCutoff_ > 0.45 * world_.shorterSide();
        for (const std::uint32_t longer : sides)
            for (const double finer : {1, 2, 4, 8, 16}) {
                const auto shorter =
                    std::lower_bound(sides.begin(), sides.end(), 0.95 * finer * longer * slenderness);
                if (shorter == sides.end() ||
                    std::size_t{longer} * *shorter * shared::scalar::layerCount(problem_.planes) >
                        costs_.mostMeshNodes ||
                    (finer > 1 && !narrow))
                    break;
                const glm::uvec2 mesh =
                    world_.width > world_.height ? glm::uvec2(longer, *shorter) : glm::uvec2(*shorter, longer);
                if (ranked.empty() || ranked.back().second != mesh)
                    ranked.emplace_back(meshed(mesh, 3 * spacingOf(mesh)).cost, mesh);
            }
        std::stable_sort(ranked.begin(), ranked.end(),
                         [](const auto& a, const auto& b) { return a.first < b.first; });
        std::vector<glm::uvec2> meshes;
        meshes.reserve(ranked.size());
        for (const auto& [cost, mesh] : ranked)
            meshes.push_back(mesh);
        return meshes;
    }

    Priced cheapestMesh(Priced best) const {
        if (best.cost < costs_.meshStep + count_ * costs_.meshParticle)
            return best;
        // Where particles clump, the rules allow five times the tolerance. A dense clump takes part of that.
        // A line needs all of it: its particles all lie alike among the nodes, so their errors add up, by a
        // factor that swings as it moves.
        const double mostRelaxed = occupiedAreaOf(problem_) == 0 ? 1 : problem_.law.shortRanged() ? 3 : 2;
        const double allowed = meshShare * tolerance() *
                               std::clamp(problem_.clumping / (2 * costs_.clumpingSlack), 1.0, mostRelaxed);
        for (const glm::uvec2 mesh : meshes()) {
            const auto meets = [&](double cutoff) {
                return errors_.ofMesh(mesh, std::max(cutoff, coreReach())) <= allowed;
            };
            const auto hopeless = [&](double cutoff) { return meshed(mesh, cutoff).cost >= best.cost; };
            double tooShort = shortestNearCutoff * spacingOf(mesh);
            double enough = 2 * tooShort;
            while (tooShort < world_.diameter() && !hopeless(tooShort) && !meets(enough))
                tooShort = std::exchange(enough, 2 * enough);
            if (tooShort >= world_.diameter())
                continue;
            while (enough > 1.025 * tooShort && !hopeless(tooShort)) {
                const double middle = std::sqrt(tooShort * enough);
                (meets(middle) ? enough : tooShort) = middle;
            }
            if (!hopeless(tooShort))
                best = cheaper(best, meshed(mesh, enough));
        }
        return best;
    }

    const Problem& problem_;
    Torus world_;
    const Costs& costs_;
    double count_;
    double density_;
    double spacing_;
    ErrorModel errors_;
    double fullCutoff_;
};

/// A random scatter gives 1.
double clumpingIn(double bins, std::uint64_t closePairs, std::size_t count) {
    constexpr std::size_t fewest = 64; // fewer particles give only noise
    return count < fewest ? 1 : std::max(static_cast<double>(closePairs) * bins / std::pow(count, 2), 1.0);
}

} // namespace

Plan planFor(const Problem& problem) {
    return Planner(problem).plan(problem.wanted);
}

double clumpingOf(std::uint64_t closePairs, std::size_t count, glm::uvec2 grid) {
    return clumpingIn(1.0 * grid.x * grid.y / shared::cellsPerRun, closePairs, count);
}

double clumpingOf(const Torus& world, std::span<const Particle> particles) {
    const double bins = static_cast<double>(particles.size()) / 4 + 1;
    const double columns = std::clamp(std::sqrt(bins * world.width / world.height), 1.0, bins);
    const glm::uvec2 grid(columns, bins / columns);
    std::vector<std::uint32_t> counts(std::size_t{grid.x} * grid.y);
    std::uint64_t closePairs = 0;
    for (const Particle& particle : particles)
        closePairs += std::uint64_t{2} * counts[shared::cellOf(particle.place, grid)]++;
    return clumpingIn(static_cast<double>(counts.size()), closePairs, particles.size());
}

} // namespace manafield
