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
#define TILE_BINDING 5

#include "compute/samples.glsl"
#include "compute/tiles.glsl"

const float outside = 3e38f;

// NVIDIA's compiler refuses a struct that goes straight from a restrict buffer into a function.
Reach reachAt(uint index) {
    Reach reach = AT(reaches, index);
    return reach;
}

uint polarityAt(uint slot) {
    uvec2 tag = AT(bodies, slot).tag;
    return polarityOfTag(tag);
}

uvec2 idAt(uint slot) {
    uvec2 tag = AT(bodies, slot).tag;
    return idOfTag(tag);
}

// The squared distance to a particle that the reach covers, accepts and sees; otherwise `outside`.
float distanceIn(Reach reach, uvec2 place, uint polarity) {
    float squared = distanceSquaredIn(reach.centre, place, constants.grid.unit, isBounded());
    if (squared >= reach.radiusSquared || !accepts(reach, place, polarity))
        return outside;
    return reach.throughWalls != 0u || inSight(reach.centre, place) ? squared : outside;
}

void countFor(uint reach, uint polarity) {
    atomicAdd(AT(tallies, reach).found[polarity], 1u);
}

void deleteFor(uint reach, uint slot) {
    uvec2 place = AT(places, slot);
    AT(places, slot) = asDeleted(place);
    uint polarity = polarityAt(slot);
    countFor(reach, polarity);
    if (reach < constants.reachEnds.x)
        sampleFate(erasedFate, place, polarity, reach);
    else
        sampleFate(takenFate, place, polarity, reach - constants.reachEnds.x);
}
