#include "engines/gpu/solvers.hpp"
#include "engines/gpu/mesh.hpp"

namespace manafield::gpu {

namespace {

void sumListed(Queue& queue, const SolverJob& job, const gl::Buffer& meshChannels, const gl::Buffer& sums) {
    queue.runInPasses(
        {"push_listed", job.options}, listedPasses(queue, queue.constants().count, job.plan.candidates),
        {job.places, job.cells.starts(), meshChannels, sums, queue.results(), job.cells.polarities()});
}

class DirectSolver final : public SolverStage {
    void sum(Queue& queue, const SolverJob& job, const gl::Buffer& sums) override {
        constexpr std::size_t window = std::size_t{shared::tilesPerPass} * shared::groupSize;
        const std::size_t count = queue.constants().count;
        queue.runInPasses({"push_direct", job.options}, {count, gl::groupsFor(count, window), window},
                          {job.places, sums, job.cells.polarities()});
    }
};

class CellSolver final : public SolverStage {
    void sum(Queue& queue, const SolverJob& job, const gl::Buffer& sums) override {
        noChannels_.resize(0);
        sumListed(queue, job, noChannels_, sums);
    }

    gl::Buffer noChannels_{"no channels"};
};

class MeshSolver final : public SolverStage {
public:
    explicit MeshSolver(unsigned threads) : mesh_(threads) {}

    void sum(Queue& queue, const SolverJob& job, const gl::Buffer& sums) override {
        mesh_.convolve(queue, KernelRecipe::of(job.world, job.rules, job.plan), job.options, job.places,
                       job.cells);
        sumListed(queue, job, mesh_.channels(), sums);
    }

private:
    Mesh mesh_;
};

} // namespace

std::unique_ptr<SolverStage> makeSolverStage(Solver solver, unsigned threads) {
    if (solver == Solver::direct)
        return std::make_unique<DirectSolver>();
    if (solver == Solver::cells)
        return std::make_unique<CellSolver>();
    return std::make_unique<MeshSolver>(threads);
}

} // namespace manafield::gpu
