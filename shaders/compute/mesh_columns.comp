#version 430
// For one column of one channel: transform, multiply by the kernel, transform back. The parts come out swapped.
#include "compute/step.glsl"

layout(std430, binding = 0) readonly restrict buffer Density { vec2 density[]; };
layout(std430, binding = 1) readonly restrict buffer Twiddles { vec2 twiddles[]; };
layout(std430, binding = 2) readonly restrict buffer Kernel { float kernel[]; };
layout(std430, binding = 3) writeonly restrict buffer Channels { vec2 channels[]; };

#include "compute/fourier.glsl"

void main() {
    uvec2 mesh = constants.mesh;
    uint nodes = mesh.x * mesh.y;
    uint x = groupIndex() % mesh.x;
    uint channel = groupIndex() / mesh.x;
    uint layer = channel / 3u;

    for (uint y = gl_LocalInvocationID.x; y < mesh.y; y += gl_WorkGroupSize.x)
        lines[0][y] = AT(density, layer * nodes + y * mesh.x + x);
    uint side = transformLine(0u, mesh.y, mesh.x);
    for (uint y = gl_LocalInvocationID.x; y < mesh.y; y += gl_WorkGroupSize.x) {
        uint at = kernelIndex(x, y, mesh);
        vec3 spectra = vec3(AT(kernel, at), AT(kernel, nodes + at), AT(kernel, 2u * nodes + at));
        lines[side][y] = swapped(filtered(lines[side][y], spectra, channel % 3u, isPaired(layer, constants.planes)));
    }
    side = transformLine(side, mesh.y, mesh.x);
    for (uint y = gl_LocalInvocationID.x; y < mesh.y; y += gl_WorkGroupSize.x)
        AT(channels, channel * nodes + y * mesh.x + x) = lines[side][y];
}
