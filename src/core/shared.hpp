// Compiles shaders/shared as C++, with Real as one float.
#pragma once

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#define SHARED [[gnu::always_inline]] inline
#define INOUT(Type) Type& // NOLINT(bugprone-macro-parentheses): a type cannot be put in parentheses
#define UNUSED(name)

namespace manafield::shared {

using uint = std::uint32_t;
using glm::exp2, glm::inversesqrt, glm::log2, glm::max, glm::min, glm::mix, glm::sqrt;
using glm::ivec2, glm::mat4, glm::uvec2, glm::uvec3, glm::uvec4, glm::vec2, glm::vec3, glm::vec4;

// These two are one instruction each, where GLM's have branches.
using std::abs;
SHARED float roundEven(float value) {
    return std::rint(value);
}

SHARED uint highProduct(uint a, uint b) {
    return static_cast<uint>(std::uint64_t{a} * b >> 32U);
}

#include "shaders/shared/layouts.glsl"

#include "shaders/shared/place.glsl"

#include "shaders/shared/cells.glsl"
#include "shaders/shared/reactions.glsl"

static_assert(sizeof(PolarityTerms) == 176 && sizeof(PairLaw) == 96 && offsetof(PairLaw, aspect) == 24);
static_assert(sizeof(WallGrid) == 32 && sizeof(SightTerms) == 240 && sizeof(TileParts) == 32);
static_assert(sizeof(Motion) == 32 && sizeof(Grid) == 16 && sizeof(Offer) == 12);
static_assert(sizeof(ForceFieldTerms) == 48 && offsetof(ForceFieldTerms, direction) == 24);
static_assert(sizeof(Reach) == 32 && sizeof(Tally) == 96 && sizeof(Totals) == 6 * sizeof(Tally));
static_assert(sizeof(Body) == 16 && sizeof(Sums) == 16 &&
              comparisonsPerTally * sizeof(Comparison) == sizeof(Tally));
static_assert(offsetof(StepConstants, polarities) == 256 && offsetof(StepConstants, reachEnds) == 160);

using Words = const uint*;

SHARED uint wordAt(Words words, uint index) {
    return words[index];
}

SHARED vec3 uintBitsToFloat(uvec3 bits) {
    return std::bit_cast<vec3>(bits);
}

namespace scalar {

using Real = float;
using Real2 = vec2;
using Real3 = vec3;
using Whole = uint;

#include "shaders/shared/scalar.glsl"

#include "shaders/shared/law.glsl"
#include "shaders/shared/mesh.glsl"
#include "shaders/shared/motion.glsl"

#include "shaders/shared/sight.glsl"
#include "shaders/shared/walls.glsl"

#include "shaders/shared/views.glsl"

} // namespace scalar

} // namespace manafield::shared
