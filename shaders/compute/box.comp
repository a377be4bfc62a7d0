#version 430
// Copies the particles in a box, in any order.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) readonly restrict buffer Bodies { Body bodies[]; };
layout(std430, binding = 2) writeonly restrict buffer FoundPlaces { uvec2 foundPlaces[]; };
layout(std430, binding = 3) writeonly restrict buffer FoundBodies { Body foundBodies[]; };
layout(std430, binding = 4) restrict buffer Results { Totals totals; };
layout(location = 0) uniform uvec4 job; // the box's first place and its last

void main() {
    uint slot = invocationIndex();
    if (slot >= constants.slots)
        return;
    uvec2 place = AT(places, slot);
    if (!isInBox(place, job.xy, job.zw))
        return;
    uint index = atomicAdd(totals.offers, 1u);
    if (index >= constants.slots)
        return;
    Body body = AT(bodies, slot);
    AT(foundPlaces, index) = place;
    AT(foundBodies, index) = body;
}
