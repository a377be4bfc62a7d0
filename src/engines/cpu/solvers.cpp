#include "engines/cpu/solvers.hpp"
#include "engines/cpu/mesh.hpp"

namespace manafield::cpu {

namespace {

/// Both `direct` and `cells`, which differ only in the pair loop's options.
class PairSolver final : public SolverStage {
    void sum(const SolverJob& job, SumColumns& sums, StageTimer& timer) override {
        sumPairs(job.workers, job.pairs, sums);
        timer.finish(Stage::push);
    }
};

class MeshSolver final : public SolverStage {
    /// In a thin field every crowd is 1, whatever slope the mesh would add, so that channel is left out on
    /// trial. If a bound then fails to prove it, the push is done again in full. Either way the result has the
    /// same bits.
    void sum(const SolverJob& job, SumColumns& sums, StageTimer& timer) override {
        mesh_.prepare(job.workers, KernelRecipe::of(job.world, job.rules, job.plan), job.pairs.constants,
                      job.plan.present & job.rules.polarities.set());
        timer.finish(Stage::convolve);
        mesh_.deposit(job.workers, job.pairs.particles, job.pairs.cells);
        timer.finish(Stage::deposit);

        const auto push = [&](bool withSlope) {
            mesh_.convolve(job.workers, withSlope);
            timer.finish(Stage::convolve);
            mesh_.gather(job.workers, job.pairs.particles, sums);
            sumPairs(job.workers, job.pairs, sums);
            timer.finish(Stage::push);
        };
        const auto uncrowded = [&](float slope) {
            return shared::scalar::crowdOf(slope, job.pairs.constants.motion) == 1;
        };
        const auto mostSlope = [&] {
            return largestOf(job.workers, std::span(sums.slope).first(job.pairs.particles.size()));
        };

        if (stepsUntilTrial_ > 0) {
            --stepsUntilTrial_;
        } else if (!job.slopeNeeded) {
            if (const float bound = mesh_.slopeBound(job.workers); uncrowded(1.5f * bound)) {
                push(false);
                if (uncrowded(bound + mostSlope()))
                    return;
            }
            stepsUntilTrial_ = 100;
        }
        push(true);
    }

    Mesh mesh_;
    unsigned stepsUntilTrial_ = 0;
};

} // namespace

std::unique_ptr<SolverStage> makeSolverStage(Solver solver) {
    if (solver == Solver::mesh)
        return std::make_unique<MeshSolver>();
    return std::make_unique<PairSolver>();
}

} // namespace manafield::cpu
