#version 430
// Sums the pushes on the particles beside walls, in place of the solver's. Between passes, the partner holds the load.
#define WINDOW constants.sight.window
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) readonly restrict buffer Starts { uint starts[]; };
layout(std430, binding = 2) readonly restrict buffer Felt { vec4 felt[]; };
layout(std430, binding = 3) restrict buffer AllSums { Sums sums[]; };
layout(std430, binding = 4) restrict buffer Results { Totals totals; };
layout(std430, binding = 5) readonly restrict buffer Polarities { uint polarities[]; };
#define TILE_BINDING 6

#include "compute/couplings.glsl"
#include "compute/polarities.glsl"
#include "compute/tiles.glsl"

uvec2 self;
uint polarity;
SeenSums seen;

void visit(uint slot) {
    uvec2 other = AT(places, slot);
    float coupling = has(OPTIONS, coupled) ? sharedCoupling(polarity, polarityAt(slot)) : 1.0f;
    seen = addIfSeen(seen, self, other, coupling, constants.sight.near, constants.sight.cutoff, OPTIONS);
}

#include "compute/passes.glsl"

#include "compute/neighbours.glsl"

// Adds the smooth part to the sums, and returns its view.
vec3 gatherFromNodes() {
    uvec2 nodes = constants.sight.nodes;
    NodeShares shares = nodeSharesOf(self);
    vec3 view = vec3(0.0f);
    vec4 sum = vec4(0.0f);
    for (uint corner = 0u; corner < 4u; ++corner) {
        uint node = (corner < 2u ? shares.low.y : shares.high.y) * nodes.x + (has(corner, 1u) ? shares.high.x : shares.low.x);
        float weight = partOf(shares.weights, corner);
        if (weight == 0.0f)
            continue;
        view += weight * vec3At(constants.parts.nodeSights, wordAt(constants.parts.nodeSights, node) + 1u);
        for (uint plane = 0u; plane < constants.planes; ++plane) {
            vec4 fromPlane = AT(felt, plane * nodes.x * nodes.y + node);
            sum += coupledSums(fromPlane, weight * partOf(constants.polarities[polarity].planeCouplings[plane / 4u], plane));
        }
    }
    seen = SeenSums(seen.x + sum.x, seen.y + sum.y, seen.slope + sum.z, seen.load + sum.w);
    return view;
}

void main() {
    loadCouplings();
    if (!inSlice())
        return;
    self = AT(places, item());
    if (!besideWalls(self))
        return;
    polarity = polarityAt(item());
    seen = SeenSums(0.0f, 0.0f, constants.polarities[polarity].slopeOffset, 0.0f);
    if (pass() > 0u) {
        Sums held = AT(sums, item());
        seen = SeenSums(held.push.x, held.push.y, held.slope, uintBitsToFloat(held.partner));
    }
    visitNeighbours(self, constants.sight.cutoff);
    if (pass() + 1u < job.w) { // of all passes
        AT(sums, item()) = Sums(vec2(seen.x, seen.y), seen.slope, floatBitsToUint(seen.load));
        return;
    }
    bool withNodes = has(OPTIONS, lessSmoothPart);
    vec3 view = viewIn(withNodes ? constants.parts.nearViews : constants.parts.views, self, constants.sight.clearNear);
    if (withNodes)
        view += gatherFromNodes();
    vec3 total = sealedSums(seen, view, constants.sight.drag, constants.motion);
    AT(sums, item()) = Sums(total.xy, total.z, nobody);
}
