// What erasing, taking and looking share. Tallies follow the list of reaches.
#include "compute/step.glsl"

layout(std430, binding = 0) restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) readonly restrict buffer Bodies { Body bodies[]; };
layout(std430, binding = 2) readonly restrict buffer Reaches { Reach reaches[]; };
layout(std430, binding = 3) coherent restrict buffer Results {
    Totals totals;
    Tally tallies[];
};
layout(std430, binding = 4) restrict buffer Offers { Offer offers[]; };

#include "compute/losses.glsl"

const float outside = 3e38f;

// NVIDIA's compiler refuses a struct that goes straight from a restrict buffer into a function.
Reach reachAt(uint index) {
    Reach reach = AT(reaches, index);
    return reach;
}

// The squared distance to a place that the reach covers and accepts; otherwise `outside`.
float distanceIn(Reach reach, uvec2 place) {
    float squared = distanceSquaredBetween(reach.centre, place, constants.grid.unit);
    return squared < reach.radiusSquared && accepts(reach, place) ? squared : outside;
}

void countFor(uint reach, uvec2 place) {
    if (polarityBit(place) == 0u)
        atomicAdd(AT(tallies, reach).found.x, 1u);
    else
        atomicAdd(AT(tallies, reach).found.y, 1u);
}

void deleteFor(uint reach, uint slot) {
    uvec2 place = AT(places, slot);
    AT(places, slot) = asDeleted(place);
    countFor(reach, place);
    if (reach < constants.reachEnds.x)
        sampleLoss(erasedFate, place, reach);
    else
        sampleLoss(takenFate, place, reach - constants.reachEnds.x);
}
