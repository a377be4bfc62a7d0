#version 430
// Answers counters and seekers. With only 32-bit atomics a seeker takes phases: the least distance, the least id at that
// distance by its high word and then its low word, and that particle's place.
#include "compute/discs.glsl"

layout(local_size_x = 256) in;
layout(location = 0) uniform uvec4 job; // the first reach and the end; the phase; whether any id has a high word

void seek(uint seeker, uint slot, uvec2 place, uint nearness) {
    if (job.z == 0u) {
        atomicMax(AT(tallies, seeker).nearestDistance, nearness);
        return;
    }
    uvec2 seniority = ~idAt(slot);
    if (job.z == 1u)
        atomicMax(AT(tallies, seeker).nearestIdHigh, seniority.y);
    else if (job.w != 0u && seniority.y != AT(tallies, seeker).nearestIdHigh)
        return;
    else if (job.z == 2u)
        atomicMax(AT(tallies, seeker).nearestId, seniority.x);
    else if (seniority.x == AT(tallies, seeker).nearestId)
        AT(tallies, seeker).nearestPlace = place;
}

void main() {
    uint first = groupIndex() * groupSize * placesPerLooker + gl_LocalInvocationID.x;
    uvec2 own[placesPerLooker];
    uint polarities[placesPerLooker];
    for (uint i = 0u; i < placesPerLooker; ++i) {
        uint slot = first + i * groupSize;
        own[i] = slot < constants.count ? AT(places, slot) : asDeleted(uvec2(0u));
        polarities[i] = slot < constants.count ? polarityAt(slot) : 0u;
    }

    for (uint index = job.x; index < job.y; ++index) {
        Reach reach = reachAt(index);
        bool counting = index < constants.reachEnds.z;
        uint best = counting ? 0u : AT(tallies, index).nearestDistance; // most places lose to it, and skip the atomic
        for (uint i = 0u; i < placesPerLooker; ++i) {
            float squared = distanceIn(reach, own[i], polarities[i]);
            uint nearness = ~floatBitsToUint(squared);
            if (squared == outside || nearness < best)
                continue;
            if (counting)
                countFor(index, polarities[i]);
            else
                seek(index, first + i * groupSize, own[i], nearness);
            best = counting ? 0u : nearness;
        }
    }
}
