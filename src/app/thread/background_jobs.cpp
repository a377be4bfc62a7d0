#include "app/thread/background_jobs.hpp"
#include "check/accuracy.hpp"
#include <fmt/format.h>

namespace manafield::app {

namespace {

std::string comparisonOf(const Snapshot& snapshot, const std::vector<Push>& pushes, unsigned threads) {
    if (pushes.empty())
        return "There are no particles to compare.";
    constexpr double pairs = 2e7; // about half a second
    const ExactSample exact(snapshot, Workers(threads), pairs);
    const PushError error = exact.errorOf(sortedById(pushes));
    return fmt::format(
        "At step {}, the error is {:.2g}: {} the {:.2g} allowed. Compared on {} of {} particles.",
        snapshot.state.step, error.rms, error.rms <= exact.allowed() ? "within" : "OVER", exact.allowed(),
        withSeparators(exact.pushes().size()), withSeparators(pushes.size()));
}

Measured measured(const Measure& request, Snapshot snapshot, unsigned threads, const Watcher& watcher) {
    Measured answer{request, snapshot.state.scene};
    const EngineChoice engine{EngineKind::cpu, threads};
    try {
        if (request.tuning) {
            answer.result =
                tuneRefill(sceneOfCounts(snapshot.state), request.goal, engine, Solver::automatic, watcher);
        } else {
            Simulation copy(Restore{std::make_shared<const Snapshot>(std::move(snapshot))}, engine,
                            Solver::automatic);
            answer.result = measureRefill(copy, request.goal.trial, watcher);
        }
    } catch (const std::exception& error) {
        answer.result = error.what();
    }
    return answer;
}

} // namespace

template <class Work>
void BackgroundJobs::start(Work work) {
    running_.remove_if(
        [](const auto& job) { return job.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
    running_.push_back(std::async(std::launch::async, [this, work = std::move(work)]() mutable {
        try {
            Work(std::move(work))(); // so that what it holds is let go at once
        } catch (const std::exception& error) {
            replies_.complain(error.what());
        }
    }));
}

void BackgroundJobs::commit(std::unique_ptr<Film> film, const std::filesystem::path& path) {
    replies_.say("Finishing the film...");
    start([this, film = std::move(film), path] {
        film->commit();
        replies_.say("Saved " + utf8Of(path));
    });
}

void BackgroundJobs::compare(Simulation& simulation) {
    if (simulation.engine().kind() == EngineKind::reference)
        return replies_.send(Compared{"This is the reference."});
    start([this, snapshot = simulation.snapshot(), threads = simulation.choice().threads,
           pushes = simulation.engine().pushes(simulation.state().scene.rules, simulation.keptPlan())] {
        replies_.send(Compared{comparisonOf(snapshot, pushes, threads)});
    });
}

void BackgroundJobs::measure(const Measure& request, const Simulation& simulation) {
    measuring_ = request.id;
    const Watcher watcher = [this, id = request.id, told = 0.0](double share) mutable {
        if (measuring_ != id)
            throw std::runtime_error("cancelled");
        if (share > told + 0.005)
            replies_.send(MeasureProgress{id, told = share});
    };
    start([this, request, watcher, snapshot = simulation.snapshot(),
           threads = simulation.choice().threads]() mutable {
        replies_.send(measured(request, std::move(snapshot), threads, watcher));
    });
}

} // namespace manafield::app
