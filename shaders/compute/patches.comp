#version 430
// Sums the particles into a coarse grid, for heat maps and flow arrows. A patch is a flow, and a count for each plane.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) readonly restrict buffer Bodies { Body bodies[]; };
layout(std430, binding = 2) restrict buffer Patches { uint words[]; };
layout(location = 0) uniform uvec4 job; // columns and rows; slots; the bits of the speed limit

void main() {
    uint slot = invocationIndex();
    if (slot >= job.z)
        return;
    uvec2 place = AT(places, slot);
    if (isDeleted(place))
        return;
    Body body = AT(bodies, slot);
    uint first = (2u + constants.planes) * cellOf(place, job.xy);
    uvec2 flow = flowOf(body.velocity, uintBitsToFloat(job.w));
    atomicAdd(AT(words, first), flow.x);
    atomicAdd(AT(words, first + 1u), flow.y);
    atomicAdd(AT(words, first + 2u + constants.polarities[polarityOfTag(body.tag)].plane), 1u);
}
