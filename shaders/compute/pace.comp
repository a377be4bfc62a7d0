#version 430
// Sums made-up pairs, so that the device's speed can be timed.
#include "prelude.glsl"
#include "shared/scalar.glsl"
#include "shared/law.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) writeonly restrict buffer Total { float total[]; };
layout(location = 0) uniform uvec4 job; // the pairs of one invocation

void main() {
    PairLaw law = PairLaw(vec4(0.0f), vec2(0.0f), 0.5f, -1e-8f, 1e8f, 0.0f, 0.0f, 0.0f, vec4(0.0f), vec4(0.0f), vec4(0.0f));
    uint x = mixBits(invocationIndex());
    vec3 sum = vec3(0.0f);
    for (uint i = 0u; i < job.x; ++i)
        sum = addPair(sum, x, ~x, i * 0x9e3779b1u, i * 0x85ebca6bu, 1.0f, law, 0u);
    if (sum.x + sum.y > 2.0f * sum.z) // never so, but a compiler cannot know that and skip the work
        AT(total, 0u) = sum.z;
}
