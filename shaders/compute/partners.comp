#version 430
// Each particle names its nearest opposite within the reach of this round of the search. Ties go to the lower id.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) readonly restrict buffer Bodies { Body bodies[]; };
layout(std430, binding = 2) readonly restrict buffer Starts { uint starts[]; };
layout(std430, binding = 3) restrict buffer AllSums { Sums sums[]; };
layout(std430, binding = 4) restrict buffer Results { Totals totals; };

uvec2 self;
uint partner = nobody;
float nearest;

bool hasLowerId(uint slot, uint other) {
    uvec2 id = AT(bodies, slot).id;
    uvec2 otherId = AT(bodies, other).id;
    return id.y != otherId.y ? id.y < otherId.y : id.x < otherId.x;
}

void visit(uint slot) {
    uvec2 place = AT(places, slot);
    float squared = distanceSquaredBetween(self, place, constants.grid.unit);
    if (squared > nearest || polarityBit(place) == polarityBit(self))
        return;
    if (squared < nearest || (partner != nobody && hasLowerId(slot, partner))) {
        nearest = squared;
        partner = slot;
    }
}

#include "compute/passes.glsl"

#include "compute/neighbours.glsl"

void main() {
    if (!inSlice())
        return;
    self = AT(places, item());
    float reach = uintBitsToFloat(job.w);
    nearest = reach * reach;
    if (AT(sums, item()).partner != nobody)
        visit(AT(sums, item()).partner);
    float earlierReach = reach / partnerReachGrowth;
    if (pass() == 0u ? partner != nobody : job.w != constants.firstReach && nearest < earlierReach * earlierReach)
        return; // an earlier round found it
    visitNeighbours(self, reach);
    if (partner != nobody)
        AT(sums, item()).partner = partner;
}
