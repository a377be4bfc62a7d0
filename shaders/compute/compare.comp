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
#define TILE_BINDING 5

#include "compute/polarities.glsl"
#include "compute/tiles.glsl"

layout(location = 0) uniform uvec4 job; // the slice's first sample; the samples; their key; the bits of the reach

shared vec4 partial[groupSize];
shared float partialLoads[groupSize];

uvec2 self;
uint polarity;
bool beside;
vec4 sum = vec4(0.0f);
float load = 0.0f;

void visitSpan(uint begin, uint end) {
    for (uint slot = begin + gl_LocalInvocationID.x; slot < end; slot += groupSize) {
        uvec2 other = AT(places, slot);
        float coupling = couplingOf(polarity, polarityAt(slot));
        vec3 term;
        if (beside) {
            uint options = (isBounded() ? OPTIONS & ~withFade : OPTIONS) | withCutoff;
            SeenSums one = addIfSeen(noSums(), self, other, coupling, constants.sight.whole, constants.sight.reach, options);
            term = vec3(one.x, one.y, one.slope);
            load += one.load;
        } else {
            term = addPair(vec3(0.0f), self.x, self.y, other.x, other.y, coupling, constants.law, OPTIONS);
        }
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
    beside = has(OPTIONS, amongWalls) && besideWalls(self);
    visitSpansNear(self, beside ? constants.sight.reach : uintBitsToFloat(job.w));

    partial[lane] = sum;
    partialLoads[lane] = load;
    barrier();
    for (uint lanes = groupSize / 2u; lanes > 0u; lanes /= 2u) {
        if (lane < lanes) {
            partial[lane] += partial[lane + lanes];
            partialLoads[lane] += partialLoads[lane + lanes];
        }
        barrier();
    }
    if (lane == 0u) {
        Sums own = AT(sums, slot);
        vec4 exact = partial[0];
        exact.z += constants.polarities[polarity].slopeOffset;
        vec3 view = beside ? viewIn(constants.parts.views, self, constants.sight.clearWhole) : vec3(0.0f, 0.0f, 1.0f);
        if (beside)
            exact.xyz = sealedSums(SeenSums(exact.x, exact.y, exact.z, partialLoads[0]), view, constants.sight.drag, constants.motion);
        uint row = (constants.reachEnds.w + constants.sampling * fates * sampleSize) * comparisonsPerTally + index;
        AT(comparisons, row) = Comparison(own.push, exact.xy, own.slope, exact.z, view.z < 0.0f ? 0.0f : exact.w, slot,
                                          hiddenLoadOf(partialLoads[0], view), beside ? 1u : 0u, uvec2(0u));
    }
}
