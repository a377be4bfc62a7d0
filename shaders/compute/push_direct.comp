#version 430
// All pairs, a tile at a time through shared memory.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) restrict buffer AllSums { Sums sums[]; };
layout(std430, binding = 2) readonly restrict buffer Polarities { uint polarities[]; };
layout(location = 0) uniform uvec4 job; // the slice's first slot and its end; the pass

#include "compute/couplings.glsl"
#include "compute/polarities.glsl"

shared uvec2 tile[groupSize];
shared uint tilePolarities[groupSize];
uint polarity = 0u;

vec3 addFrom(vec3 sum, uvec2 place, uint other) {
    float coupling = has(OPTIONS, coupled) ? sharedCoupling(polarity, tilePolarities[other]) : 1.0f;
    return addPair(sum, place.x, place.y, tile[other].x, tile[other].y, coupling, constants.law, OPTIONS);
}

void main() {
    loadCouplings();
    uint last = constants.count - 1u;
    uint slot = job.x + invocationIndex();
    uvec2 place = AT(places, min(slot, last));
    polarity = polarityAt(min(slot, last));
    vec3 sum = vec3(0.0f, 0.0f, job.z == 0u ? constants.polarities[polarity].slopeOffset : 0.0f);

    uint begin = job.z * tilesPerPass * groupSize;
    uint end = min(begin + tilesPerPass * groupSize, constants.count);
    for (uint first = begin; first < end; first += groupSize) {
        tile[gl_LocalInvocationID.x] = AT(places, min(first + gl_LocalInvocationID.x, last));
        if (has(OPTIONS, coupled))
            tilePolarities[gl_LocalInvocationID.x] = polarityAt(min(first + gl_LocalInvocationID.x, last));
        barrier();
        uint size = min(groupSize, end - first);
        uint other = 0u;
        for (; other + 16u <= size; other += 16u)
            for (uint unrolled = 0u; unrolled < 16u; ++unrolled)
                sum = addFrom(sum, place, other + unrolled);
        for (; other < size; ++other)
            sum = addFrom(sum, place, other);
        barrier();
    }

    if (slot >= job.y)
        return;
    if (job.z > 0u)
        sum += vec3(AT(sums, slot).push, AT(sums, slot).slope);
    AT(sums, slot) = Sums(sum.xy, sum.z, nobody);
}
