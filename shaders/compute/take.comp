#version 430
// One work group per taker deletes its nearest offers. A radix selection finds the last of them a byte at a time,
// so the order of the list does not matter.
#include "compute/discs.glsl"

layout(local_size_x = 1024) in;
layout(location = 0) uniform uvec4 job; // the first taker

shared uint histogram[256];

// Distance, then id. The bits of a positive float sort as it does.
uvec3 keyOf(uint offer) {
    return uvec3(floatBitsToUint(AT(offers, offer).distanceSquared), idAt(AT(offers, offer).slot).yx);
}

bool atMost(uvec3 a, uvec3 b) {
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z <= b.z;
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    uint taker = job.x + groupIndex();
    uint tied = AT(tallies, taker).offered; // the offers whose keys begin as the last one's does
    uint wanted = tied < AT(reaches, taker).minimum ? 0u : min(tied, AT(reaches, taker).quota);
    // A faulty device may have any number, and then the list has gaps that were never written.
    uint listed = wanted > 0u && totals.offers <= constants.count ? totals.offers : 0u;

    uvec3 last = uvec3(0u);
    uvec3 known = uvec3(0u);
    for (uint digit = 0u; digit < 12u && wanted > 0u && wanted < tied; ++digit) {
        uint word = digit / 4u;
        uint shift = 24u - 8u * (digit % 4u);
        if (lane < 256u)
            histogram[lane] = 0u;
        barrier();
        for (uint i = lane; i < listed; i += gl_WorkGroupSize.x)
            if (AT(offers, i).taker == taker) {
                uvec3 key = keyOf(i);
                if ((key & known) == last)
                    atomicAdd(histogram[(key[word] >> shift) & 255u], 1u);
            }
        barrier();
        uint bin = 0u;
        for (; bin < 255u && histogram[bin] < wanted; ++bin)
            wanted -= histogram[bin];
        tied = histogram[bin];
        last[word] |= bin << shift;
        known[word] |= 255u << shift;
        barrier();
    }

    for (uint i = lane; i < listed; i += gl_WorkGroupSize.x)
        if (AT(offers, i).taker == taker && atMost(keyOf(i) & known, last))
            deleteFor(taker, AT(offers, i).slot);
}
