#version 430
// Each particle names the nearest that it can meet, within the reach of this round of the search. Ties go to the lower id.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) readonly restrict buffer Bodies { Body bodies[]; };
layout(std430, binding = 2) readonly restrict buffer Starts { uint starts[]; };
layout(std430, binding = 3) restrict buffer AllSums { Sums sums[]; };
layout(std430, binding = 4) restrict buffer Results { Totals totals; };
layout(std430, binding = 5) readonly restrict buffer Polarities { uint polarities[]; };
#define TILE_BINDING 6

#include "compute/polarities.glsl"
#include "compute/tiles.glsl"

#include "compute/passes.glsl"

uvec2 self;
uint partners; // polarities, as bits
uint partner = nobody;
float nearest;

bool hasLowerId(uint slot, uint other) {
    uvec2 tag = AT(bodies, slot).tag;
    uvec2 otherTag = AT(bodies, other).tag;
    uvec2 id = idOfTag(tag);
    uvec2 otherId = idOfTag(otherTag);
    return id.y != otherId.y ? id.y < otherId.y : id.x < otherId.x;
}

void visit(uint slot) {
    uvec2 place = AT(places, slot);
    float squared = distanceSquaredIn(self, place, constants.grid.unit, isBounded());
    if (squared > nearest || slot == item() || !has(partners, 1u << polarityAt(slot)))
        return;
    if ((squared < nearest || (partner != nobody && hasLowerId(slot, partner))) && inSight(self, place)) {
        nearest = squared;
        partner = slot;
    }
}

#include "compute/neighbours.glsl"

void main() {
    if (!inSlice())
        return;
    self = AT(places, item());
    partners = constants.polarities[polarityAt(item())].partners;
    if (partners == 0u)
        return;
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
