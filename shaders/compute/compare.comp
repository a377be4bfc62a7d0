#version 430
// One work group sums all the pairs of one sampled particle, and writes that beside the solver's sums.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) readonly restrict buffer Starts { uint starts[]; };
layout(std430, binding = 2) readonly restrict buffer AllSums { Sums sums[]; };
layout(std430, binding = 3) writeonly restrict buffer Results {
    Totals totals;
    Comparison comparisons[];
};
layout(std430, binding = 4) readonly restrict buffer Polarities { uint polarities[]; };

#include "compute/polarities.glsl"
layout(location = 0) uniform uvec4 job; // the slice's first sample; the samples; their key; the bits of the reach

shared vec4 partial[groupSize];

uvec2 self;
uint polarity;
vec4 sum = vec4(0.0f);

void visitSpan(uint begin, uint end) {
    for (uint slot = begin + gl_LocalInvocationID.x; slot < end; slot += groupSize) {
        uvec2 other = AT(places, slot);
        float coupling = couplingOf(polarity, polarityAt(slot));
        vec3 term = addPair(vec3(0.0f), self.x, self.y, other.x, other.y, coupling, constants.law, OPTIONS);
        sum += vec4(term, dot(term.xy, term.xy));
    }
}

#include "compute/spans.glsl"

void main() {
    uint lane = gl_LocalInvocationID.x;
    uint index = job.x + groupIndex();
    uint slot = comparedSlot(index, job.y, constants.count, job.z);
    self = AT(places, slot);
    polarity = polarityAt(slot);
    visitSpansNear(self, uintBitsToFloat(job.w));

    partial[lane] = sum;
    barrier();
    for (uint lanes = groupSize / 2u; lanes > 0u; lanes /= 2u) {
        if (lane < lanes)
            partial[lane] += partial[lane + lanes];
        barrier();
    }
    if (lane == 0u) {
        Sums own = AT(sums, slot);
        vec4 exact = partial[0];
        exact.z += constants.polarities[polarity].slopeOffset;
        uint row = (constants.reachEnds.w + constants.sampling * fates * sampleSize) * comparisonsPerTally + index;
        AT(comparisons, row) = Comparison(own.push, exact.xy, own.slope, exact.z, exact.w, slot);
    }
}
