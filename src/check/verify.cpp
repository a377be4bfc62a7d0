#include "check/verify.hpp"

#include "platform/gl_error.hpp"
#include "sim/gizmo_step.hpp"

#include <fmt/format.h>

namespace manafield {

namespace {

/// What the gizmos ask, and one of everything across a corner of the world, so that every scene tests every
/// stage.
Request thoroughRequest(State state) {
    Events unwatched;
    Request request = GizmoStep(state, unwatched, WallMap::of(state.scene.world, state.scene.walls)).request();
    const Torus& world = state.scene.world;
    const double size = world.shorterSide();
    request.forceFields.emplace_back(Pull{{0.01 * size, 0.02 * size}, 2000, 0.02 * size, 1.5});
    request.forceFields.emplace_back(
        Stream{{0.03 * size, 0.01 * size}, heading(0.3), 0.4 * size, 0.2 * size, 50});
    request.erasers.push_back({{0.013 * size, 0.017 * size}, 0.11 * size});
    request.takers.push_back({{{0.37 * size, 0.011 * size}, 0.43 * size}, 7});
    request.counters.push_back({{0.019 * size, 0.23 * size}, 0.41 * size});
    request.seekers.push_back({{0.003 * size, 0.007 * size}});
    // And one of each kind that picks out the last polarity.
    const PolaritySet last = setOf(state.scene.rules.polarities.all().back());
    request.forceFields.emplace_back(Pull{{0.5 * size, 0.4 * size}, 1000, 0.02 * size, 1, last});
    request.erasers.push_back({{0.61 * size, 0.59 * size}, 0.07 * size, last});
    request.counters.push_back({{0.7 * size, 0.3 * size}, 0.29 * size, last});
    request.nudgeKey = 1;
    return request;
}

} // namespace

Verifier::Verifier(Snapshot snapshot, const Workers& workers, double pairs)
    : snapshot_(std::move(snapshot)), workers_(workers), sample_(snapshot_, workers, pairs),
      byId_(sortedById(snapshot_.particles)), request_(thoroughRequest(snapshot_.state)) {}

std::optional<Miss> Verifier::judge(const PushError& error, double allowed, std::string_view against) const {
    // No honest error is this far above the RMS. A fault in a few particles would hide in a mean over millions.
    constexpr double worstOverRms = 40;
    const double crowdAllowed =
        crowdAllowance * snapshot_.state.scene.rules.tolerance * allowed / sample_.allowed();
    if (error.rms > allowed || error.worst > worstOverRms * allowed)
        return Miss{
            "push",
            fmt::format("against {}, the RMS error is {:.2g} (allowed {:.2g}) and this particle's {:.2g}",
                        against, error.rms, allowed, error.worst),
            error.worstParticle};
    if (error.crowdRms > crowdAllowed)
        return Miss{"crowd",
                    fmt::format("against {}, the RMS error is {:.2g} (allowed {:.2g})", against, error.crowdRms,
                                crowdAllowed),
                    error.worstCrowdParticle};
    return std::nullopt;
}

Verdict Verifier::check(Engine& engine, const Plan& plan) {
    std::string_view stage = "push";
    try {
        return compare(engine, plan, stage);
    } catch (const gl::Fault& fault) {
        if (!std::string_view(fault.what()).starts_with(gl::nonsenseWords))
            throw;
        return {{}, Miss{std::string(stage), fault.what()}};
    }
}

Verdict Verifier::compare(Engine& engine, const Plan& plan, std::string_view& stage) {
    const Scene& scene = snapshot_.state.scene;
    engine.load(scene.world, snapshot_.particles);
    engine.useWalls(sample_.ground().map);
    const std::vector<Push> bySlot = engine.pushes(scene.rules, plan);
    std::vector<Push> pushes = sortedById(bySlot);
    Verdict verdict{sample_.errorOf(pushes), {}};
    verdict.miss = judge(verdict.error, sample_.allowed(), "the exact sum");
    if (!verdict.miss && !trusted_.empty()) {
        verdict.miss = judge(sample_.difference(pushes, trusted_), 2 * sample_.allowed(), trustedName_);
        verdict.betweenPlans = verdict.miss.has_value();
    }
    if (verdict.miss)
        return verdict;

    std::vector<shared::Comparison> comparisons;
    const auto note = [&](std::span<const shared::Comparison> found, std::uint64_t /*closePairs*/) {
        comparisons.assign(found.begin(), found.end());
        return true;
    };
    const auto samples = static_cast<std::uint32_t>(std::min<std::size_t>(pushes.size(), 8));
    stage = "react or move";
    engine.step(scene.rules, plan,
                {.forceFields = request_.forceFields,

                 .terrain = request_.terrain,
                 .nudgeKey = request_.nudgeKey,
                 .chanceKey = request_.chanceKey},
                {samples, 1, note});
    const std::vector<Particle> moved = sortedById(engine.particles());
    engine.load(scene.world, snapshot_.particles);
    stage = "erase, take or look";
    const Report report = engine.step(scene.rules, plan, request_, {}).value();
    const std::vector<Particle> after = sortedById(engine.particles());

    const StepTrace trace{scene, sample_.ground(), request_, byId_, pushes, moved, after, report};
    verdict.miss = checkComparisons(trace, comparisons, bySlot, sample_);
    if (!verdict.miss)
        verdict.miss = checkReactions(trace, sample_, workers_);
    if (!verdict.miss)
        verdict.miss = checkMove(trace);
    if (!verdict.miss)
        verdict.miss = checkDiscs(trace);
    if (!verdict.miss && trusted_.empty()) {
        trustedName_ = fmt::format("{} {}", nameOf(engine.kind()), nameOf(plan.solver));
        trusted_ = std::move(pushes);
    }
    return verdict;
}

} // namespace manafield
