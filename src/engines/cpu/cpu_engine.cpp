#include "engines/cpu/cpu_engine.hpp"

#include "engines/cpu/compare.hpp"
#include "engines/cpu/discs.hpp"
#include "engines/cpu/move.hpp"
#include "engines/cpu/overlaps.hpp"
#include "engines/cpu/pairs.hpp"
#include "engines/cpu/reactions.hpp"
#include "engines/cpu/simd_targets.hpp"
#include "engines/cpu/solvers.hpp"
#include "engines/cpu/terrain_stage.hpp"
#include "platform/environment.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <hwy/highway.h>

#include <atomic>
#include <map>

namespace manafield {

namespace {

class CpuEngine final : public Engine {
public:
    explicit CpuEngine(unsigned threads) : workers_(threads) {}

    EngineKind kind() const override { return EngineKind::cpu; }

    std::string device() const override {
        return fmt::format("{}, {}, {} thread{}", processorName(), simdTargets().front(), workers_.threads(),
                           workers_.threads() == 1 ? "" : "s");
    }

    /// Fitted to `manafield bench` on Zen 3 with AVX2, per thread.
    std::optional<Costs> costs() const override {
        const auto lanes = static_cast<double>(cpu::simdLanes());
        return Costs{.lanes = std::min(lanes, 8.0),
                     .directPair = 3.6 / lanes,
                     .listedPair = 4 / lanes,
                     .nearPair = 3.3 / lanes,
                     .row = 32 / std::min(lanes, 8.0),
                     .cell = 1.5,
                     .meshStep = 5000,
                     .meshParticle = 14,
                     .meshNode = 14,
                     .step = 2000,
                     .check = 400,
                     .checkRow = 60,
                     .longestMeshSide = 8192,
                     .mostMeshNodes = std::size_t{1} << 24U,
                     .mostCells = std::size_t{1} << 25U};
    }

    void load(const Torus& world, std::span<const Particle> particles) override {
        cpu::Columns loaded;
        loaded.append(particles);
        particles_ = std::move(loaded);
        cells_ = {};
        discs_.forgetSlots();
        world_ = world;
    }

    void add(std::span<const Particle> particles) override { particles_.append(particles); }

    std::vector<Particle> particles() const override {
        std::vector<Particle> living;
        living.reserve(particles_.size());
        for (std::size_t slot = 0; slot < particles_.size(); ++slot)
            if (!shared::isDeleted(particles_.placeAt(slot)))
                living.push_back(particles_.at(slot));
        return living;
    }

    std::vector<Particle> particlesIn(Place low, Place high) override {
        return discs_.particlesIn({world_, walls().get(), particles_, cells_, drift_}, low, high);
    }

    Dots dots() override {
        std::vector<Place> dots(particles_.size());
        for (std::size_t slot = 0; slot < dots.size(); ++slot)
            dots[slot] = shared::dotOf(particles_.placeAt(slot), particles_.polarity[slot]);
        return dots;
    }

    Patches patches(const PatchGrid& grid) override {
        Patches patches(grid);
        for (std::size_t slot = 0; slot < particles_.size(); ++slot)
            if (const Place place = particles_.placeAt(slot); !shared::isDeleted(place))
                patches.add(place, {particles_.vx[slot], particles_.vy[slot]}, particles_.polarityAt(slot));
        return patches;
    }

    std::optional<Report> step(const Rules& rules, const Plan& plan, const Request& request,
                               const ErrorCheck& check) override {
        timer_ = {profile()};
        shared::StepConstants constants = stepConstantsOf(world_, rules, plan);
        addRequestTerms(constants, world_, rules, request);
        sortAndPush(rules, plan, constants, cells_, false);
        const std::uint64_t closePairs = cells_.closePairs();
        timer_.finish(Stage::sort);
        if (check.samples > 0 &&
            !check.accepts(cpu::compare(workers_, {sorted_, cells_, constants, exactOptionsOf(rules, plan)},
                                        sums_, plan.check, check, walls() ? &wallStage_ : nullptr,
                                        exactSightOptionsOf(world_, rules, plan)),
                           closePairs)) {
            cells_ = {}; // it lists the sorted copy, which is dropped
            discs_.forgetSlots();
            return std::nullopt;
        }
        timer_.finish(Stage::check);
        Report report;
        report.closePairs = closePairs;
        if (canReact(rules, plan.present))
            reactions_.run(workers_, {sorted_, cells_, constants, 0}, walls().get(),
                           partnerReaches(world_, sorted_.size(), rules, plan), request.sampled, sorted_,
                           report);
        timer_.finish(Stage::react);
        if (request.nudgeKey != 0)
            cpu::nudgeOverlapping(workers_, cells_, request.nudgeKey,
                                  walls() ? walls()->grid().tiles : glm::uvec2(0), sorted_);
        report.withered = cpu::applyTerrain(workers_, constants, request.terrain, sums_, sorted_);
        cpu::moveAll(workers_, constants, forceFieldTermsOf(world_, request.forceFields), walls().get(), sums_,
                     sorted_);
        std::swap(particles_, sorted_);
        discs_.forgetSlots();
        drift_ = 1.001 * rules.maxSpeed * rules.timestep +
                 (4 + shared::longestStepNudge) * glm::length(world_.unit());
        if (walls()) // coming to rest can take a particle back by its gap
            drift_ += glm::length(world_.size() / Point(walls()->grid().tiles)) / shared::wallGapsPerTile;
        timer_.finish(Stage::move);
        discs_.resolve({world_, walls().get(), particles_, cells_, drift_}, request, report);
        timer_.finish(Stage::discs);
        return report;
    }

    Report resolve(const Request& request) override {
        Report report;
        discs_.resolve({world_, walls().get(), particles_, cells_, drift_}, request, report);
        return report;
    }

    std::vector<Census> takeInTurn(std::span<const Taker> takers) override {
        return discs_.takeInTurn({world_, walls().get(), particles_, cells_, drift_}, takers);
    }

    std::vector<Push> pushes(const Rules& rules, const Plan& plan) override {
        shared::StepConstants constants = stepConstantsOf(world_, rules, plan);
        cpu::CellList cells;
        timer_ = {};
        sortAndPush(rules, plan, constants, cells, true);
        std::vector<Push> pushes(sorted_.size());
        for (std::size_t slot = 0; slot < pushes.size(); ++slot)
            pushes[slot] =
                pushOf(sorted_.id[slot], {sums_.x[slot], sums_.y[slot], sums_.slope[slot]}, constants.motion);
        return pushes;
    }

private:
    std::uint32_t exactOptionsOf(const Rules& rules, const Plan& plan) const {
        const bool faded = plan.check.reach > 0.45 * world_.shorterSide();
        return pairOptionsOf(rules, {.present = plan.present, .faded = faded, .precise = true});
    }

    void sortAndPush(const Rules& rules, const Plan& plan, shared::StepConstants& constants,
                     cpu::CellList& cells, bool slopeNeeded) {
        cells.sort(workers_, constants.grid, particles_, sorted_, constants.motion.keep > 0);
        sums_.resize(sorted_.size());
        timer_.finish(Stage::sort);
        const bool allBesideWalls =
            walls() && wallStage_.prepare(workers_, walls(), rules, plan, sorted_, constants);
        const std::uint8_t* beside = walls() ? wallStage_.beside() : nullptr;
        timer_.finish(Stage::walls);
        const bool slopeless = !rules.crowding && !slopeNeeded;
        const cpu::PairJob job{sorted_, cells, constants,
                               pairOptionsOf(rules, plan) | (slopeless ? shared::withoutSlope : 0), beside};
        std::unique_ptr<cpu::SolverStage>& solver = solvers_[plan.solver];
        if (!solver)
            solver = cpu::makeSolverStage(plan.solver);
        if (!allBesideWalls)
            solver->sum({workers_, world_, rules, plan, job, slopeNeeded}, sums_, timer_);
        if (walls())
            wallStage_.sum(workers_, {sorted_, cells, constants, sightOptionsOf(world_, rules, plan), beside},
                           sums_);
        timer_.finish(Stage::walls);
    }

    Workers workers_;
    Torus world_;
    cpu::Columns particles_;
    cpu::CellList cells_;
    double drift_ = 0;

    cpu::Columns sorted_;
    cpu::SumColumns sums_;
    cpu::Reactions reactions_;
    std::map<Solver, std::unique_ptr<cpu::SolverStage>> solvers_;
    cpu::WallStage wallStage_;
    cpu::Discs discs_;
    cpu::StageTimer timer_;
};

} // namespace

std::unique_ptr<Engine> makeCpuEngine(unsigned threads) {
    return std::make_unique<CpuEngine>(threads);
}

} // namespace manafield
