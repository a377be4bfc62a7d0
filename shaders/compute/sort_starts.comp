#version 430
// Turns the count of each cell into its first slot: an exclusive prefix sum. It leaves the counts at zero.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) restrict buffer Counts { uvec4 counts[]; };
layout(std430, binding = 1) readonly restrict buffer Blocks { uint blocks[]; };
layout(std430, binding = 2) writeonly restrict buffer Starts { uvec4 starts[]; };

shared uint blockStart;
shared uint sums[2][groupSize];

uvec4 inclusive(uvec4 four) {
    four.yzw += four.xyz;
    four.zw += four.xy;
    return four;
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    if (lane == 0u)
        blockStart = 0u;
    uvec4 first = AT(counts, 2u * invocationIndex());
    uvec4 second = AT(counts, 2u * invocationIndex() + 1u);
    uvec4 firstEnds = inclusive(first);
    uvec4 secondEnds = inclusive(second) + firstEnds.w;
    sums[0][lane] = secondEnds.w;
    barrier();

    uint earlier = 0u;
    for (uint block = lane; block < groupIndex(); block += groupSize)
        earlier += AT(blocks, block);
    atomicAdd(blockStart, earlier);

    uint side = 0u;
    for (uint reach = 1u; reach < groupSize; reach *= 2u) {
        sums[1u - side][lane] = sums[side][lane] + (lane >= reach ? sums[side][lane - reach] : 0u);
        side = 1u - side;
        barrier();
    }
    uint start = blockStart + sums[side][lane] - secondEnds.w;
    AT(counts, 2u * invocationIndex()) = AT(counts, 2u * invocationIndex() + 1u) = uvec4(0u);
    AT(starts, 2u * invocationIndex()) = start + firstEnds - first;
    AT(starts, 2u * invocationIndex() + 1u) = start + secondEnds - second;
}
