// The stated error holds on fields that the planner's model does not foresee.
#include "check/accuracy.hpp"
#include "io/save.hpp"
#include "io/scene_reader.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/random_scenes.hpp"

#include <fmt/format.h>

#include <set>

namespace manafield::test {

namespace {

class StatedError : public BackendTest {
protected:
    /// The true error of the step that is about to be kept, as a share of what the rules allow.
    double shareOfAllowed(Simulation& simulation) const {
        const std::vector<Push> pushes =
            sortedById(simulation.engine().pushes(simulation.state().scene.rules, simulation.keptPlan()));
        const auto shareBy = [&](double pairs) {
            const ExactSample sample(simulation.snapshot(), workers, pairs);
            const PushError error = sample.errorOf(pushes);
            return std::max(error.rms, error.crowdRms / crowdAllowance) / sample.allowed();
        };
        const double rough = shareBy(1e5);
        return rough < 0.6 ? rough : shareBy(2e7);
    }

    static bool onCpu() { return GetParam().kind == EngineKind::cpu; }

    Workers workers{0};
};

TEST_P(StatedError, HoldsOnLinesRingsDotsLatticesAndClumpsAndOnWhatTheyBecome) {
    const std::uint64_t cases = trials(onCpu() ? 50 : 12);
    Simulation simulation = start(Scene());
    double worst = 0;
    for (std::uint64_t seed = 1; seed <= cases; ++seed) {
        const auto [pattern, scene, steps] = hardCase(seed, onCpu() ? 12'000 : 3000);
        constexpr std::array solvers{Solver::automatic, Solver::mesh, Solver::automatic, Solver::cells,
                                     Solver::automatic};
        simulation.apply(UseSolver{solvers.at(seed % solvers.size())});
        simulation.apply(LoadScene{scene});
        const auto compare = [&, &kind = pattern, &first = scene] {
            const double share = shareOfAllowed(simulation);
            worst = std::max(worst, share);
            EXPECT_LE(share, 1) << patternNames.at(static_cast<std::size_t>(kind)) << ", " << describe(first)
                                << ", step " << simulation.state().step;
        };
        // Predicted seconds, so that a slow case ends at the same step on every machine of a kind.
        for (double spent = 0; simulation.state().step < static_cast<unsigned>(steps) && spent < 0.5;
             spent += simulation.plan().seconds) {
            if (onCpu() && simulation.state().step < 30 && simulation.state().census.total() < 2500)
                compare();
            simulation.step();
        }
        compare();
    }
    fmt::print("The worst of {} cases has {:.2f} of the allowed error.\n", cases, worst);
}

TEST_P(StatedError, HoldsOnALineARingWithNoWidthAndDots) {
    Scene dots;
    for (std::uint64_t dot = 0; dot < 40; ++dot) {
        const Point at = KeyedRandom(dot).inUnitSquare() * dots.world.size();
        dots.fills.push_back({Shape::disc, 500, "positive", at.x, at.y, 1});
    }
    for (const Scene& scene : {Scene{.fills = {{.shape = Shape::rect, .count = 50'000, .height = 1}}},
                               Scene{.fills = {{.shape = Shape::ring, .count = 30'000, .width = 0}}}, dots}) {
        Simulation simulation = start(scene);
        EXPECT_LE(shareOfAllowed(simulation), 1) << describe(scene);
    }
}

TEST_P(StatedError, HoldsOnTheSurvivorsOfAnnihilation) {
    for (std::uint64_t seed = 1; seed <= (onCpu() ? 4 : 1); ++seed) {
        const Scene scene{.seed = seed, .fills = {{.count = 30'000, .polarity = "mixed"}}};
        Simulation simulation(scene, {EngineKind::cpu});
        advance(simulation, 280);
        simulation.apply(UseEngine{choice()});
        simulation.apply(UseSolver{Solver::cells});
        advance(simulation, 20);
        EXPECT_LE(shareOfAllowed(simulation), 1) << seed;
    }
}

TEST_P(StatedError, HoldsWhenItDoublesInTheStepThatDisturbsALattice) {
    Simulation simulation(hardCase(2098, 12'000).scene, choice(), Solver::cells);
    simulation.step();
    EXPECT_LE(shareOfAllowed(simulation), 1);
}

TEST_P(StatedError, HoldsInEveryStepWhileALineComesToRestOnAWall) {
    Simulation simulation(readScene("fill = [{shape = 'rect', count = 1000, height = 1}]\n"
                                    "wall = [{x = 800, y = 410, width = 1600, height = 20}, {x = 800, y = 450, "
                                    "width = 1600, height = 20}]",
                                    ""),
                          choice(), Solver::mesh);
    for (int step = 0; step < 30; ++step, simulation.step())
        EXPECT_LE(shareOfAllowed(simulation), 1) << step;
}

TEST_P(StatedError, AsMeasuredIsCloseToTheTrueOne) {
    Simulation simulation(Scene{.fills = {{.count = 8000}}}, choice(), Solver::mesh);
    EXPECT_EQ(simulation.state().errors.error(), std::nullopt);
    const double share = shareOfAllowed(simulation);
    simulation.step();
    EXPECT_NEAR(simulation.state().errors.error().value_or(0) / (share * 0.001), 1, 0.3);
}

TEST_P(StatedError, TightensAPlanThatWouldMissAndARunStillResumesExactly) {
    const Scene scene{.fills = {{.shape = Shape::ring, .count = 20'000, .width = 0}}};
    Simulation straight(scene, choice(), Solver::mesh);
    const Plan first = straight.plan();
    const ExactSample sample(straight.snapshot(), workers, 2e7);
    ASSERT_GT(sample.errorOf(sortedById(straight.engine().pushes(scene.rules, first))).rms, sample.allowed());
    EXPECT_LE(shareOfAllowed(straight), 1);

    advance(straight, 2);
    EXPECT_GT(straight.state().errors.strictness, 1);
    Simulation resumed(
        Restore{std::make_shared<const Snapshot>(decodeSave(encodeSave(straight.snapshot()), ""))}, choice());
    advance(straight, 12);
    advance(resumed, 12);
    EXPECT_EQ(resumed.snapshot().hash(), straight.snapshot().hash());
}

RUN_ON(StatedError,
       (std::vector<Backend>{{EngineKind::gpu, Solver::automatic}, {EngineKind::cpu, Solver::automatic}}));

TEST(Hash, ChangesWithEverythingThatTheRestOfARunDependsOn) {
    Simulation simulation(readScene("fill = [{shape = 'uniform', count = 300}]\n"
                                    "gizmo = [{kind = 'eater', x = 9, y = 9}]",
                                    ""),
                          {});
    simulation.step();
    const std::vector<std::function<void(Snapshot&)>> changes{
        [](Snapshot&) {},
        [](Snapshot& of) { of.state.wantedSolver = Solver::mesh; },
        [](Snapshot& of) { of.state.survey.count += 1; },
        [](Snapshot& of) { of.state.survey.clumping += 1; },
        [](Snapshot& of) { of.state.survey.latestClumping += 1; },
        [](Snapshot& of) { of.state.errors.strictness += 1; },
        [](Snapshot& of) { of.state.errors.lately.misses += 1; },
        [](Snapshot& of) { of.state.unspentSeconds = 0.01; },
        [](Snapshot& of) { of.state.scene.gizmos[0]->home.x += 1; },
        [](Snapshot& of) { of.state.scene.patternOf(gizmoKind("emitter")).set("rate", 7); },
        [](Snapshot& of) { of.state.scene.fills[0].shape = Shape::lattice; },
        [](Snapshot& of) { std::swap(of.particles[0], of.particles[1]); }};
    std::set<std::uint64_t> hashes;
    for (const auto& change : changes) {
        Snapshot changed = simulation.snapshot();
        change(changed);
        EXPECT_TRUE(hashes.insert(changed.hash()).second) << &change - changes.data();
        EXPECT_EQ(decodeSave(encodeSave(changed), "").hash(), changed.hash()) << &change - changes.data();
    }
}

} // namespace

} // namespace manafield::test
