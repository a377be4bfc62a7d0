#version 430
// Changes or deletes the particles that name each other, and those whose lifetime is over.

#include "compute/step.glsl"
#include "shared/reactions.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) restrict buffer Bodies { Body bodies[]; };
layout(std430, binding = 2) readonly restrict buffer AllSums { Sums sums[]; };
layout(std430, binding = 3) restrict buffer Results {
    Totals totals;
    Tally tallies[];
};
layout(std430, binding = 4) readonly restrict buffer Polarities { uint polarities[]; }; // as they were

#include "compute/polarities.glsl"
#include "compute/samples.glsl"

// The partner's polarity may change meanwhile, but its id does not.
uvec2 idAt(uint slot) {
    uvec2 tag = AT(bodies, slot).tag;
    return idOfTag(tag);
}

void change(uint slot, uint fate, uint from, uint to, bool shown) {
    uvec2 place = AT(places, slot);
    atomicAdd(totals.left[fate * mostPolarities + from], 1u);
    if (to < mostPolarities) {
        atomicAdd(totals.entered[fate * mostPolarities + to], 1u);
        AT(bodies, slot).tag.y = tagOf(idAt(slot), to).y;
    } else {
        AT(places, slot) = asDeleted(place);
    }
    if (shown)
        sampleFate(fate, place, to < mostPolarities ? to : from, 0u);
}

void main() {
    uint slot = invocationIndex();
    if (slot >= constants.count)
        return;
    uint own = polarityAt(slot);
    uint partner = AT(sums, slot).partner;
    if (partner < constants.count && AT(sums, partner).partner == slot &&
        pairMeets(constants.meetingChance, keyOfId(idAt(slot)), keyOfId(idAt(partner)), constants.chanceKey)) {
        uint other = polarityAt(partner);
        uint next = afterMeeting(constants.polarities[own].meets, other);
        uint fate = fateOfMeeting(next, afterMeeting(constants.polarities[other].meets, own));
        if (next != own) {
            change(slot, fate, own, next, fate == metFate || standsForItsPair(own, slot, other, partner));
            return;
        }
    }
    uint expiry = constants.polarities[own].expiry;
    if (expiry > 0u && happens(expiry, keyOfId(idAt(slot)), constants.chanceKey))
        change(slot, expiredFate, own, constants.polarities[own].becomes, true);
}
