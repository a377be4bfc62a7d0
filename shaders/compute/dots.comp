#version 430
// Copies the particles for drawing.

#include "prelude.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) readonly restrict buffer Bodies { Body bodies[]; };
layout(std430, binding = 2) writeonly restrict buffer Dots { uvec2 dots[]; };
layout(location = 0) uniform uvec4 job; // slots

void main() {
    uint slot = invocationIndex();
    if (slot >= job.x)
        return;
    uvec2 place = AT(places, slot);
    uvec2 tag = AT(bodies, slot).tag;
    AT(dots, slot) = dotOf(place, polarityOfTag(tag));
}
