#include "engines/common/polarity_terms.hpp"
#include "core/random.hpp"
#include "engines/common/constants.hpp"

namespace manafield {

namespace {

/// Of the pairs among these polarities, the lowest and the highest value.
template <class Value>
Interval overPairs(const Rules& rules, PolaritySet present, Value value) {
    Interval found{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
    for (const Polarity own : rules.polarities.all())
        for (const Polarity other : rules.polarities.all())
            if (isAmong(own, present) && isAmong(other, present))
                found = {std::min(found.low, value(own, other)), std::max(found.high, value(own, other))};
    return found;
}

/// Of something that happens once in `meanSeconds`.
std::uint32_t chanceInOneStep(double meanSeconds, const Rules& rules) {
    return wholeChance(meanSeconds > 0 ? -std::expm1(-rules.timestep / meanSeconds) : 1);
}

bool expires(const Rules& rules, Polarity polarity) {
    return rules.polarities[polarity].lifetime > 0 && rules.polarities[polarity].becomes != polarity;
}

float& cellOf(glm::mat4& couplings, std::uint32_t index) {
    return couplings[static_cast<int>(index / 4)][static_cast<int>(index % 4)];
}

} // namespace

double lawShareOf(const Rules& rules) {
    const double full = rules.fullStrength();
    return full > 0 ? rules.strength / full : 1;
}

bool areCoupled(const Rules& rules, PolaritySet present) {
    const double share = lawShareOf(rules);
    const auto gap = [&](Polarity own, Polarity other) {
        return std::abs(share * rules.coupling(own, other) - 1);
    };
    return overPairs(rules, present, gap).high > 0;
}

std::uint32_t planesOf(const Rules& rules, PolaritySet present) {

    return areCoupled(rules, present)
               ? static_cast<std::uint32_t>(std::popcount(present & rules.polarities.set()))
               : 1;
}

bool areLopsided(const Rules& rules, PolaritySet present) {
    const Interval weights = overPairs(
        rules, present, [&](Polarity own, Polarity other) { return std::abs(rules.coupling(own, other)); });
    return weights.high > 1.5 * weights.low;
}

bool canMeet(const Rules& rules, PolaritySet present) {
    const auto hasEntry = [&](Polarity own, Polarity other) {
        return rules.polarities[own].meets[other] ? 1.0 : 0.0;
    };
    return rules.annihilation > 0 && overPairs(rules, present, hasEntry).high > 0;
}

bool canReact(const Rules& rules, PolaritySet present) {
    const std::span<const Polarity> all = rules.polarities.all();
    return canMeet(rules, present) || std::any_of(all.begin(), all.end(), [&](Polarity each) {
               return isAmong(each, present) && expires(rules, each);
           });
}

void addPolarityTerms(shared::StepConstants& constants, const Rules& rules, PolaritySet present) {
    const PolarityTable& table = rules.polarities;
    const double share = lawShareOf(rules);
    const float ownSlope = shared::scalar::lawAt(shared::scalar::lengthSquared(0, 0), constants.law,
                                                 lawOptionsOf(ForceLaw::of(rules)))
                                       .y > 0
                               ? 1
                               : 0;
    constants.tableSize = static_cast<std::uint32_t>(table.size());
    constants.planes = planesOf(rules, present);
    constants.meetingChance = chanceInOneStep(rules.meetingTime, rules);
    const auto planeOf = [&](Polarity polarity) {
        return std::min(static_cast<std::uint32_t>(std::popcount(present & (setOf(polarity) - 1))),
                        constants.planes - 1);
    };

    for (const Polarity own : table.all()) {
        shared::PolarityTerms& terms = constants.polarities[indexOf(own)];
        for (const Polarity other : table.all()) {
            const std::uint32_t index = indexOf(other);
            const auto coupling = static_cast<float>(share * rules.coupling(own, other));
            cellOf(terms.couplings, index) = coupling;
            if (isAmong(other, present))
                cellOf(terms.planeCouplings, planeOf(other)) = coupling;
            terms.meets[static_cast<int>(index / 4)] |= indexOf(table[own].meets[other].value_or(own))
                                                        << index % 4 * 8;
        }
        terms.partners = table.partnersOf(own) & present;
        terms.becomes = indexOf(table[own].becomes);
        terms.expiry = expires(rules, own) ? chanceInOneStep(table[own].lifetime, rules) : 0;
        terms.plane = planeOf(own);
        terms.slopeOffset = 1 - ownSlope * std::abs(cellOf(terms.couplings, indexOf(own)));
    }
}

} // namespace manafield
