#include "sim/error_control.hpp"

#include "sim/hash.hpp"

namespace manafield {

namespace {

// As shares of the allowed error. Routine checks raise the alarm above what a thorough one passes, and a
// stricter plan aims under both, so that neither comes again at once.
constexpr double alarmingShare = 0.92;
constexpr double passingShare = 0.87;
constexpr double aimedShare = 0.76;
constexpr double easyShare = 0.5;
/// In steps: how often a strict plan may be eased while the field's count and clumping stay as they are.
constexpr std::uint64_t relaxingInterval = 256;

std::uint64_t fingerprintOf(const State& state, const Plan& plan) {
    const Rules& rules = state.scene.rules;
    Hash hash;
    for (const double value :
         {state.scene.world.width, state.scene.world.height, rules.range, ForceLaw::of(rules).shape.falloff,
          rules.core, lawShareOf(rules), rules.tolerance, state.survey.count, state.survey.clumping,
          plan.cutoff, 1.0 * plan.mesh.x, plan.precise ? 1.0 : 0.0, plan.sight.cutoff,
          1.0 * plan.sight.nodes.x})
        hash.add(value);
    for (const Polarity own : rules.polarities.all())
        for (const Polarity other : rules.polarities.all())
            hash.add(rules.coupling(own, other));
    hash.add(std::uint64_t{plan.present});
    return hash.bits() >> 12U | 1U; // never 0, and whole in a double
}

/// The checks of one step.
class Inspection {
public:
    explicit Inspection(const State& state) : state_(state), record_(state.errors) {}

    const ErrorRecord& record() const { return record_; }

    /// The plan must outlive the check.
    ErrorCheck checkOf(const Plan& plan) {
        plan_ = &plan;
        // Far under the allowed error, a routine check is enough to show that a new plan is too.
        unchecked_ = record_.checkedFor != fingerprintOf(state_, plan);
        thorough_ = thorough_ || record_.thoroughSteps > 0 ||
                    (unchecked_ && (record_.lately.samples == 0 || shareOf(record_.lately) > easyShare / 2));
        const std::uint32_t wanted = thorough_                          ? plan.check.thoroughSamples
                                     : unchecked_ || routineIsDue(plan) ? plan.check.samples
                                                                        : 0;
        return {
            static_cast<std::uint32_t>(std::min<std::size_t>(wanted, state_.census.total())),
            static_cast<std::uint32_t>(
                KeyedRandom(state_.scene.seed + 2).keyed(state_.step).keyed(++tries_).bits()),
            [this](auto comparisons, std::uint64_t closePairs) { return accepts(comparisons, closePairs); }};
    }

private:
    /// A field changes fastest just after it has been made, so the first checks come sooner.
    bool routineIsDue(const Plan& plan) const {
        const std::uint64_t since = state_.step - record_.checkedAt;
        return since % plan.check.interval == 0 || (since < plan.check.interval && std::has_single_bit(since));
    }

    bool accepts(std::span<const shared::Comparison> comparisons, std::uint64_t closePairs) {
        const ErrorMeans found = ErrorMeans::of(comparisons, motionOf(state_.scene.world, state_.scene.rules));
        record_.lately = thorough_ ? found : record_.lately.followedBy(found);
        const double clumping = clumpingOf(closePairs, state_.census.total(), plan_->grid);
        // The running means may still remember a field that has since become even.
        record_.allowance = std::min(allowanceOf(record_.lately, clumping), allowanceOf(found, clumping));
        const bool exact = plan_->solver == Solver::direct && plan_->precise &&
                           plan_->sight.nodes.x == 0; // no plan could do better
        if (!thorough_) {
            thorough_ = !exact && (unchecked_ ? shareOf(found) > easyShare : alarms(found));
            if (unchecked_ && !thorough_)
                notePassed();
            return !thorough_;
        }

        const double share = shareOf(found);
        const double atWorst = share * (1 + 3 * uncertaintyOf(comparisons, found, state_.census.total()));
        if (exact || (share <= passingShare && atWorst <= 1)) {
            notePassed();
            return true;
        }
        // The measured error need not follow the predicted one, so each further miss takes a longer stride.
        const double factor =
            std::max({share / aimedShare, atWorst / alarmingShare, std::pow(1.25, misses_++)});
        record_.strictness = std::min(record_.strictness * factor, mostStrictness);
        return false;
    }

    void notePassed() {
        record_.checkedFor = fingerprintOf(state_, *plan_);
        record_.checkedAt = state_.step;
        record_.thoroughSteps -= std::min(record_.thoroughSteps, 1U);
    }

    /// A slow rise shows in the running means, and a sudden one in the latest sample alone.
    bool alarms(ErrorMeans latest) const {
        latest.squares = std::max(latest.squares, record_.lately.scale());
        const double usual = shareOf(record_.lately);
        return usual > alarmingShare ||
               shareOf(latest) > std::clamp(1.3 * usual, aimedShare, 1 + 1.5 / std::sqrt(latest.samples));
    }

    /// The rules allow more as soon as the field is not even. A sample cannot place that border exactly, so
    /// here the allowance begins to grow well beyond it. It stops short of the rules', because clumps change
    /// quickly.
    static double allowanceOf(const ErrorMeans& means, double clumping) {
        const double unevenness = std::max(clumping / 2, means.pushes / (3 * means.squares + 1e-300));
        return std::clamp(unevenness * unevenness, 1.0, 0.7 * unevenAllowance);
    }

    /// Crowd gets a wide margin, since a few particles that a sample may miss can hold most of its error.
    double shareOf(const ErrorMeans& means) const {
        return std::max(means.error() / record_.allowance,
                        std::sqrt(means.crowdMisses) / (crowdAllowance / 3)) /
               state_.scene.rules.tolerance;
    }

    const State& state_;
    ErrorRecord record_;
    const Plan* plan_ = nullptr;
    bool unchecked_ = false;
    bool thorough_ = false;
    std::uint64_t tries_ = 0;
    int misses_ = 0;
};

} // namespace

const Plan& ErrorControl::planOf(const Problem& problem) {
    if (!planned_ || planned_->first != problem)
        planned_.emplace(problem, planFor(problem));
    return planned_->second;
}

template <class Attempt>
ErrorRecord ErrorControl::tryPlans(const State& state, const Costs& costs, Attempt attempt) {
    Inspection inspection(state);
    for (Problem problem = state.problem(costs);; problem.strictness = inspection.record().strictness)
        if (const Plan& plan = planOf(problem); attempt(plan, inspection.checkOf(plan)))
            return inspection.record();
}

Plan ErrorControl::keptPlan(Engine& engine, const State& state, const Costs& costs) {
    Plan kept;
    tryPlans(state, costs, [&](const Plan& plan, const ErrorCheck& check) {
        kept = plan;
        bool accepted = check.samples == 0;
        const auto refuseAnyway = [&](auto... findings) {
            accepted = check.accepts(findings...);
            return false;
        };
        if (!accepted)
            engine.step(state.scene.rules, plan, {}, {check.samples, check.key, refuseAnyway});
        return accepted;
    });
    return kept;
}

Report ErrorControl::step(Engine& engine, State& state, const Costs& costs, const Request& request) {
    std::optional<Report> report;
    state.errors = tryPlans(state, costs, [&](const Plan& plan, const ErrorCheck& check) {
        report = engine.step(state.scene.rules, plan, request, check);
        if (report)
            state.survey.latestClumping = clumpingOf(report->closePairs, state.census.total(), plan.grid);
        return report.has_value();
    });
    if ((state.step + 1) % relaxingInterval == 0)
        state.errors.relax(state.scene.rules);
    return std::move(report).value();
}

} // namespace manafield
