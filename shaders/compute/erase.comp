#version 430
// Deletes what an eraser covers, and offers each other particle to the nearest taker that covers it.
// Between passes, a particle's offer so far lies after the list of offers.
#define WINDOW job.w
#include "compute/discs.glsl"
#include "compute/passes.glsl"

layout(local_size_x = 256) in;

void main() {
    if (!inSlice())
        return;
    uint slot = item();
    uvec2 place = AT(places, slot);
    uint polarity = polarityAt(slot);
    uvec2 erasers = windowOf(0u, constants.reachEnds.x, 0u);
    for (uint eraser = erasers.x; eraser < erasers.y; ++eraser)
        if (distanceIn(reachAt(eraser), place, polarity) < outside) {
            deleteFor(eraser, slot);
            return;
        }

    Offer offer = Offer(nobody, slot, outside);
    if (pass() > 0u && constants.reachEnds.x < constants.reachEnds.y && !isDeleted(place))
        offer = AT(offers, constants.count + slot);
    uvec2 takers = windowOf(constants.reachEnds.x, constants.reachEnds.y, constants.reachEnds.x);
    for (uint taker = takers.x; taker < takers.y; ++taker) {
        float squared = distanceIn(reachAt(taker), place, polarity);
        if (squared < offer.distanceSquared)
            offer = Offer(taker, slot, squared);
    }
    if (takers.y < constants.reachEnds.y)
        AT(offers, constants.count + slot) = offer;
    else if (offer.taker != nobody) {
        atomicAdd(AT(tallies, offer.taker).offered, 1u);
        uint index = atomicAdd(totals.offers, 1u);
        if (index < constants.count)
            AT(offers, index) = offer;
    }
}
