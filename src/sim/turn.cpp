#include "sim/turn.hpp"

namespace manafield {

namespace {

template <class Item>
void append(std::vector<Item>& list, const std::optional<Item>& item) {
    if (item)
        list.push_back(*item);
}

bool anyOf(Census census, std::optional<Polarity> only) {
    return (!only ? census.total() : *only == Polarity::positive ? census.positive : census.negative) > 0;
}

} // namespace

Turn::Turn(State& state) : state_(state) {
    const double timestep = state.scene.rules.timestep;
    for (AnyGizmo& gizmo : state.scene.gizmos) {
        if (!gizmo->activeAt(state.time, timestep))
            continue;
        Asks asks = gizmo->ask(timestep);
        if (asks.seek && !anyOf(state.census, asks.seek->only))
            asks.seek.reset(); // a search for nothing is the slowest kind
        append(request_.fields, asks.field);
        append(request_.erasers, asks.erase);
        append(request_.takers, asks.take);
        append(request_.counters, asks.count);
        append(request_.seekers, asks.seek);
        players_.push_back({&gizmo, asks});
    }
}

std::vector<Answers> Turn::deal(const Report& report) {
    state_.noteRemoved("annihilation", {report.annihilatedPairs, report.annihilatedPairs});
    auto erased = report.erased.begin();
    auto taken = report.taken.begin();
    auto counted = report.counted.begin();
    auto nearest = report.nearest.begin();
    std::vector<Answers> dealt;
    for (const auto& [gizmo, asks] : players_) {
        Answers& answers = dealt.emplace_back();
        if (asks.erase)
            state_.noteRemoved(gizmo->kind().name, *erased++);
        if (asks.take)
            state_.noteRemoved(gizmo->kind().name, answers.taken = *taken++);
        if (asks.count)
            answers.counted = *counted++;
        if (const std::optional<Place> place = asks.seek ? *nearest++ : std::nullopt)
            answers.nearest = state_.scene.world.pointOf(*place);
    }
    return dealt;
}

void Turn::react(const Report& report, Births& births) {
    std::vector<Answers> answers = deal(report);
    const Rules& rules = state_.scene.rules;
    const auto room = [&] {
        return rules.limit - std::min(rules.limit, state_.census.total() + births.size());
    };

    std::vector<std::size_t> wanted;
    wanted.reserve(players_.size() + 1);
    for (const Player& player : players_)
        wanted.push_back(player.asks.births);
    wanted.push_back(accrue(state_.regrowthCredit, rules.regrowth, rules.timestep));
    const std::vector<std::size_t> granted =
        shareRoom(wanted, room(), Dice(~state_.scene.seed).keyed(state_.step));

    // A burst ignores the limit, and may have used up room that was granted.
    for (std::size_t i = 0; i < players_.size(); ++i) {
        AnyGizmo& gizmo = *players_[i].gizmo;
        answers[i].births = std::min(granted[i], room());
        births.setCause(gizmo.kind().name);
        gizmo->react(answers[i], births);
    }
    const Fill regrown{.count = std::min(granted.back(), room())};
    births.setCause("regrowth");
    births.add(regrown);
    state_.regrowthCredit -= static_cast<double>(regrown.count);
}

} // namespace manafield
