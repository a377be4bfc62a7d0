#version 430
// Adds up the counts of each block of cells, and measures clumping on the way. An invocation takes one run of cells.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Counts { uvec4 counts[]; };
layout(std430, binding = 1) writeonly restrict buffer Blocks { uint blocks[]; };
layout(std430, binding = 2) restrict buffer Results { Totals totals; };

shared uint blockCount;
shared uint blockPairs[2];

// A 64-bit sum from 32-bit atomics. The carries come out right in any order.
#define ADD_WIDE(sum, low, high)                                                                                \
    if ((low | high) != 0u) {                                                                                   \
        uint carried = high + (atomicAdd(sum[0], low) + low < low ? 1u : 0u);                                   \
        if (carried != 0u)                                                                                      \
            atomicAdd(sum[1], carried);                                                                         \
    }

void main() {
    bool leader = gl_LocalInvocationID.x == 0u;
    if (leader)
        blockCount = blockPairs[0] = blockPairs[1] = 0u;
    barrier();

    uvec4 halves = AT(counts, 2u * invocationIndex()) + AT(counts, 2u * invocationIndex() + 1u);
    uint count = halves.x + halves.y + halves.z + halves.w;
    uint high, low;
    umulExtended(count, count - 1u, high, low);
    atomicAdd(blockCount, count);
    ADD_WIDE(blockPairs, low, high)
    barrier();

    if (leader) {
        AT(blocks, groupIndex()) = blockCount;
        atomicAdd(totals.sorted, blockCount);
        ADD_WIDE(totals.closePairs, blockPairs[0], blockPairs[1])
    }
}
