#version 430
// All pairs, a tile at a time through shared memory.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) restrict buffer AllSums { Sums sums[]; };
layout(location = 0) uniform uvec4 job; // the slice's first slot and its end; the pass

shared uvec2 tile[groupSize];

vec3 addFrom(vec3 sum, uvec2 place, uvec2 other) {
    return addPair(sum, place.x, place.y, other.x, other.y, constants.law, OPTIONS);
}

void main() {
    uint last = constants.count - 1u;
    uint slot = job.x + invocationIndex();
    uvec2 place = AT(places, min(slot, last));
    vec3 sum = vec3(0.0f);

    uint begin = job.z * tilesPerPass * groupSize;
    uint end = min(begin + tilesPerPass * groupSize, constants.count);
    for (uint first = begin; first < end; first += groupSize) {
        tile[gl_LocalInvocationID.x] = AT(places, min(first + gl_LocalInvocationID.x, last));
        barrier();
        uint size = min(groupSize, end - first);
        uint other = 0u;
        for (; other + 16u <= size; other += 16u)
            for (uint unrolled = 0u; unrolled < 16u; ++unrolled)
                sum = addFrom(sum, place, tile[other + unrolled]);
        for (; other < size; ++other)
            sum = addFrom(sum, place, tile[other]);
        barrier();
    }

    if (slot >= job.y)
        return;
    if (job.z > 0u)
        sum += vec3(AT(sums, slot).push, AT(sums, slot).slope);
    AT(sums, slot) = Sums(sum.xy, sum.z, nobody);
}
