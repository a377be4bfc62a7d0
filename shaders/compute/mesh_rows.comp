#version 430
// Transforms rows in place: the density's on the way out, and the channels' on the way back.
#include "compute/step.glsl"

layout(std430, binding = 0) restrict buffer Values { vec2 values[]; };
layout(std430, binding = 1) readonly restrict buffer Twiddles { vec2 twiddles[]; };

#include "compute/fourier.glsl"

void main() {
    uint width = constants.mesh.x;
    for (uint x = gl_LocalInvocationID.x; x < width; x += gl_WorkGroupSize.x)
        lines[0][x] = AT(values, groupIndex() * width + x);
    uint side = transformLine(0u, width, 0u);
    for (uint x = gl_LocalInvocationID.x; x < width; x += gl_WorkGroupSize.x)
        AT(values, groupIndex() * width + x) = lines[side][x];
}
