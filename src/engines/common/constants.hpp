// Turns rules and requests into the numbers that the formulas in shaders/shared are handed.
#pragma once

#include "core/engine.hpp"
#include "core/force_law.hpp"
#include "engines/common/polarity_terms.hpp"

namespace manafield {

/// `unit` is the world length of one step on each axis.
shared::PairLaw pairLawOf(const ForceLaw& law, Point unit, double cutoff);
/// With the core.
shared::PairLaw pairLawOf(const Rules& rules, const Torus& world, double cutoff);
/// The force and the slope by the shared formula, both as shares of their highest values.
glm::dvec2 unitLawAt(const ForceLaw& law, double distance);
std::uint32_t lawOptionsOf(const ForceLaw& law);
/// For the pairs inside the mesh solver's cutoff.
std::uint32_t nearOptionsOf(const ForceLaw& law, double cutoff);
std::uint32_t pairOptionsOf(const Rules& rules, const Plan& plan);

shared::Motion motionOf(const Torus& world, const Rules& rules);
/// All but the counts, which are the engine's to fill in.
shared::StepConstants stepConstantsOf(const Torus& world, const Rules& rules, const Plan& plan);

/// Fills in what the constants say of terrain and chance.
void addRequestTerms(shared::StepConstants& constants, const Torus& world, const Rules& rules,
                     const Request& request);

std::vector<shared::ForceFieldTerms> forceFieldTermsOf(const Torus& world, std::span<const ForceField> fields);

shared::Reach reachOf(const Torus& world, const Disc& disc);
shared::Reach reachOf(const Torus& world, const Taker& taker);

Push pushOf(std::uint64_t id, glm::vec3 sums, const shared::Motion& motion);

/// What one particle feels from another at a distance, in units/s. It is negative for a pull.
double forceAt(const Rules& rules, Polarity own, Polarity other, double distance);

/// The strength at which crowd reaches 1 on an even field of particles that only repel. More strength than that
/// changes nothing.
double crowdingStrength(const Rules& rules, const Torus& world, std::size_t count);

/// How far each round of the search for partners to meet looks. Only particles that have found none go on
/// to the next, so a long annihilation distance costs little where the polarities mingle. Empty if none can
/// meet.
std::vector<float> partnerReaches(const Torus& world, std::size_t count, const Rules& rules, const Plan& plan);

} // namespace manafield
