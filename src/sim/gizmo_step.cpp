#include "sim/gizmo_step.hpp"

#include <glm/geometric.hpp>

namespace manafield {

namespace {

/// In steps. Particles on one point feel the same push for ever, but looking for them in every step would cost
/// 5%.
constexpr std::uint64_t nudgeInterval = 32;

template <class Item>
void append(std::vector<Item>& list, const std::optional<Item>& item) {
    if (item)
        list.push_back(*item);
}

void letThroughWalls(Asks& asks) {
    const auto let = [](auto& source) { source.throughWalls = true; };
    if (asks.forceField)
        std::visit(let, *asks.forceField);
    for (auto* disc : {&asks.erase, &asks.count})
        if (*disc)
            let(**disc);
    if (asks.take)
        let(asks.take->disc);
    if (asks.seek)
        let(*asks.seek);
}

} // namespace

GizmoStep::GizmoStep(State& state, Events& events, std::shared_ptr<const WallMap> walls)
    : state_(state), events_(events), walls_(std::move(walls)) {
    request_.terrain = state.scene.terrain;
    request_.sampled = events.watched();
    request_.chanceKey = static_cast<std::uint32_t>(KeyedRandom(state.scene.seed + 4).keyed(state.step).bits());
    const PolaritySet present = polarities().reachableFrom(state.census.present());
    if (state.step % nudgeInterval == 0)
        request_.nudgeKey =
            static_cast<std::uint32_t>(KeyedRandom(state.scene.seed + 3).keyed(state.step).bits()) | 1U;
    for (AnyGizmo& gizmo : state.scene.gizmos) {
        if (!std::as_const(gizmo)->activeAt(state.time, timestep()))
            continue;
        Gizmo& acting = gizmo.forStep();
        if (TileGizmo* lying = gizmo.onTiles())
            tileMap_.add(*lying);
        Asks asks = acting.ask(state.scene.rules);
        if (asks.seek && (asks.seek->accepts & present) == 0)
            asks.seek.reset(); // a search for nothing is the slowest kind
        if (acting.throughWalls)
            letThroughWalls(asks);
        if (asks.seek && walls_ && walls_->blocks(world().placeOf(asks.seek->centre)))
            asks.seek->throughWalls = true; // so that a hunter that is painted over finds its way out
        append(request_.forceFields, asks.forceField);
        append(request_.erasers, asks.erase);
        append(request_.takers, asks.take);
        append(request_.counters, asks.count);
        append(request_.seekers, asks.seek);
        active_.push_back({&acting, {gizmo.kind().name}, asks});
    }
}

std::vector<Answers> GizmoStep::answersTo(const Report& report) {
    state_.noteTurnover(causes::annihilation, report.turnover(Fate::annihilated));
    state_.noteTurnover(causes::meeting, report.turnover(Fate::met));
    state_.noteTurnover(causes::lifetime, report.turnover(Fate::expired));
    state_.noteRemoved(causes::terrain, report.withered);
    auto erased = report.erased.begin();
    auto taken = report.taken.begin();
    auto counted = report.counted.begin();
    auto nearest = report.nearest.begin();
    std::vector<Answers> all;
    for (const auto& [gizmo, cause, asks] : active_) {
        Answers& answers = all.emplace_back();
        if (asks.erase)
            state_.noteRemoved(cause, *erased++);
        if (asks.take)
            state_.noteRemoved(cause, answers.taken = *taken++);
        if (asks.count)
            answers.counted = *counted++;
        if (const std::optional<Place> place = asks.seek ? *nearest++ : std::nullopt)
            answers.nearest = state_.scene.world.pointOf(*place);
    }
    return all;
}

void GizmoStep::announce(const Gizmo& gizmo, std::string_view event, Point at, std::size_t count) {
    events_.add(event, gizmo, world().wrap(at), count, state_.scene, state_.step);
}

void GizmoStep::spawn(Point from, Point offset, Polarity polarity) {
    if (!walls_)
        return births_.add(world().placeOf(world().wrap(from + offset)), polarity);
    if (!eye_ || eyeDisc_.centre != from || eyeDisc_.radius < glm::length(offset) ||
        eyeDisc_.throughWalls != throughWalls_) {
        eyeDisc_ = {from, 2 * glm::length(offset), everyPolarity, throughWalls_};
        eye_.emplace(throughWalls_ ? nullptr : walls_.get(), world().placeOf(from), eyeDisc_.radius);
    }
    births_.add(eye_->seenPlace(world(), offset, randomForSpawn()), polarity);
}

Point GizmoStep::travel(Point from, Point offset) const {
    if (!walls_ || throughWalls_)
        return world().wrap(from + offset);
    return world().pointOf(walls_->slide(world().placeOf(from), offset, 0));
}

void GizmoStep::announceFates(const Report& report) {
    std::vector<std::uint64_t> erasers;
    std::vector<std::uint64_t> takers;
    for (const auto& [gizmo, cause, asks] : active_) {
        if (asks.erase)
            erasers.push_back(gizmo->id);
        if (asks.take)
            takers.push_back(gizmo->id);
    }
    const auto add = [&](Fate fate, std::span<const Census> counts, std::span<const std::uint64_t> gizmos) {
        Census all;
        for (const Census& count : counts)
            all += count;
        events_.add(fate, report.seen(fate), all.total(), gizmos, state_.scene, state_.step);
    };
    for (const Fate fate : reactionFates) // an annihilation counts once for its pair
        events_.add(fate, report.seen(fate),
                    report.turnover(fate).left.total() / (fate == Fate::annihilated ? 2 : 1), {}, state_.scene,
                    state_.step);
    add(Fate::erased, report.erased, erasers);
    add(Fate::taken, report.taken, takers);
}

void GizmoStep::react(const Report& report) {
    if (request_.sampled)
        announceFates(report);
    std::vector<Answers> answers = answersTo(report);
    const Rules& rules = state_.scene.rules;
    const auto room = [&] {
        return rules.limit - std::min(rules.limit, state_.census.total() + births_.size());
    };

    std::vector<std::size_t> wanted;
    wanted.reserve(active_.size() + 1);
    for (const ActiveGizmo& each : active_)
        wanted.push_back(each.asks.births);
    wanted.push_back(accrue(state_.regrowthCredit, rules.regrowth, rules.timestep));
    const std::vector<std::size_t> granted =
        shareRoom(wanted, room(), KeyedRandom(~state_.scene.seed).keyed(state_.step));

    // A burst ignores the limit, and may have used up room that was granted.
    for (std::size_t i = 0; i < active_.size(); ++i) {
        answers[i].births = std::min(granted[i], room());
        births_.setCause(active_[i].cause);
        throughWalls_ = active_[i].gizmo->throughWalls;
        active_[i].gizmo->react(answers[i], *this);
    }
    const Fill regrown{.count = std::min(granted.back(), room())};
    births_.setCause(causes::regrowth);
    births_.add(regrown);
    state_.regrowthCredit -= static_cast<double>(regrown.count);
    births_.setCause(causes::terrain);
    births_.addRecovered();
}

} // namespace manafield
