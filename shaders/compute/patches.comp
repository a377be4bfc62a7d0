#version 430
// Sums the particles into a coarse grid, for heat maps and flow arrows.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) readonly restrict buffer Bodies { Body bodies[]; };
layout(std430, binding = 2) restrict buffer Patches { uint words[]; };
layout(location = 0) uniform uvec4 job; // columns and rows; slots; the bits of the speed limit

void main() {
    uint slot = invocationIndex();
    if (slot >= job.z)
        return;
    uvec2 place = AT(places, slot);
    if (isDeleted(place))
        return;
    vec2 velocity = AT(bodies, slot).velocity;
    uvec4 term = patchTerm(place, velocity, uintBitsToFloat(job.w));
    for (uint word = 0u; word < 4u; ++word)
        if (term[word] != 0u)
            atomicAdd(AT(words, 4u * cellOf(place, job.xy) + word), term[word]);
}
