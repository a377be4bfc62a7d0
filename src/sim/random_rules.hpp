// Rulesets made by chance, for a user to discover behaviour by.
#pragma once

#include "core/random.hpp"
#include "sim/commands.hpp"

namespace manafield {

enum class Generator : std::uint8_t { any, symmetric, chains, rockPaperScissors };
inline constexpr std::array<std::string_view, 4> generatorNames{"any", "symmetric", "chains",
                                                                "rock-paper-scissors"};

/// Particle Life under a new table, scaled to the field's density. Three or more polarities keep their names
/// and colours.
UseRuleset randomised(const State& state, Generator generator, KeyedRandom random);

/// With some of the pushes changed a little. A symmetric table stays so.
Rules mutated(Rules rules, KeyedRandom random);

} // namespace manafield
