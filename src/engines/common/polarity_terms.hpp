#pragma once

#include "core/rules.hpp"

namespace manafield {

/// Whether the pair loop has to look up couplings for these polarities. If not, every one is 1.
bool areCoupled(const Rules& rules, PolaritySet present);

/// How many planes of density the mesh needs for them.
std::uint32_t planesOf(const Rules& rules, PolaritySet present);

/// Whether some pairs weigh far more than others, so that each particle in effect sees a lower density.
bool areLopsided(const Rules& rules, PolaritySet present);

bool canMeet(const Rules& rules, PolaritySet present);
/// By a meeting or a lifetime.
bool canReact(const Rules& rules, PolaritySet present);

/// The law's strength as a share of the full one.
double lawShareOf(const Rules& rules);

/// Fills in all that the constants say of polarities. Their law must be there already.
void addPolarityTerms(shared::StepConstants& constants, const Rules& rules, PolaritySet present);

} // namespace manafield
