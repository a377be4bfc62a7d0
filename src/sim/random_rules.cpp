#include "sim/random_rules.hpp"

namespace manafield {

namespace {

/// Within the range of each particle, while the field is still even.
constexpr double neighbours = 45;
constexpr std::size_t usualPolarities = 6;

double toHundredths(double value) {
    return std::round(100 * value) / 100 + 0.0;
}

KeyedRandom forCell(KeyedRandom random, Polarity own, Polarity other, bool symmetric) {
    return random.keyed(indexOf(symmetric ? std::min(own, other) : own))
        .keyed(indexOf(symmetric ? std::max(own, other) : other));
}

/// `ahead` is how far down the table the other lies, round and round.
double pushFor(Generator generator, std::size_t ahead, std::size_t size, double fraction) {
    const auto between = [&](double low, double high) { return std::lerp(low, high, fraction); };
    if (generator == Generator::chains) // each holds together, and follows the next
        return ahead == 0 ? between(-1, -0.7) : ahead == 1 ? between(-0.45, -0.2) : between(0, 0.15);
    if (generator == Generator::rockPaperScissors) // each flocks, hunts those ahead and flees the rest
        return ahead == 0 ? between(-0.45, -0.2) : 2 * ahead < size ? between(-0.5, -0.1) : between(0.3, 0.9);
    return between(-1, 1);
}

void fillTable(PolarityTable& table, Generator generator, KeyedRandom random) {
    const bool hunting = generator == Generator::rockPaperScissors;
    for (const Polarity own : table.all()) {
        PolarityRow& row = table[own];
        for (std::size_t ahead = 0; ahead < table.size(); ++ahead) {
            const Polarity other = table.after(own, ahead);
            row.push[other] = toHundredths(
                pushFor(generator, ahead, table.size(),
                        forCell(random, own, other, generator == Generator::symmetric).fraction()));
            row.meets[other] = hunting && 2 * ahead > table.size() ? std::optional(other) : std::nullopt;
        }
        // A few turn into their own hunters, so that none dies out for good. Symmetric pushes alone would come
        // to rest.
        row.lifetime = hunting ? 120 : generator == Generator::symmetric ? 30 : 0;
        row.becomes = row.lifetime > 0 ? table.after(own, table.size() - 1) : Polarity::none;
    }
}

void scaleTo(Rules& rules, const State& state) {
    const Torus& world = state.scene.world;
    const double area = world.area() / static_cast<double>(std::max<std::size_t>(state.census.total(), 1));
    rules.law = lawNamed("tent");
    rules.range =
        toDigits(std::min(std::sqrt(neighbours * area / std::numbers::pi), world.shorterSide() / 6), 2);
    rules.core = toDigits(0.33 * rules.range, 3);
    rules.strength = toDigits(0.3 * rules.range, 3);
    rules.coreStrength = 2 * rules.strength; // so that creatures keep their parts apart
    rules.maxSpeed = 4 * rules.range;
    rules.annihilation = rules.core;
    rules.meetingTime = 1;
    rules.attraction = 1;
    rules.inertia = true;
    rules.momentum = 0.85;
    rules.crowding = false;
}

} // namespace

UseRuleset randomised(const State& state, Generator generator, KeyedRandom random) {
    Rules rules = state.scene.rules;
    PolarityTable& table = rules.polarities;
    if (table.signsOnly())
        table = PolarityTable(std::span<const std::string>());
    for (const bool few = table.size() < 3; few && table.size() < usualPolarities;)
        table.add(table.freeName());
    fillTable(table, generator, random);
    scaleTo(rules, state);

    UseRuleset command = UseRuleset::of(state.scene, rules);
    for (const Polarity polarity : table.all())
        command.mixing = command.mixing || 2 * table.size() * state.census[polarity] < state.census.total();
    return command;
}

Rules mutated(Rules rules, KeyedRandom random) {
    PolarityTable& table = rules.polarities;
    bool symmetric = true;
    double largest = 1;
    for (const Polarity own : table.all())
        for (const Polarity other : table.all()) {
            symmetric = symmetric && table[own].push[other] == table[other].push[own];
            largest = std::max(largest, std::abs(table[own].push[other]));
        }
    const PolarityTable before = table;
    for (std::uint64_t round = 0; table == before; ++round) // chance may pass over every cell of a small table
        for (const Polarity own : table.all())
            for (const Polarity other : table.all())
                if (const Point draw = forCell(random.keyed(round), own, other, symmetric).inUnitSquare();
                    draw.x < 0.35)
                    table[own].push[other] =
                        std::clamp(toHundredths(table[own].push[other] + largest * 0.7 * (draw.y - 0.5)),
                                   -largest, largest);
    return rules;
}

} // namespace manafield
