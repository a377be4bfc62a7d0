#version 430
// Deletes what an eraser covers, and offers each other particle to the nearest taker that covers it.
#include "compute/discs.glsl"
#include "compute/passes.glsl"

layout(local_size_x = 256) in;

void main() {
    if (!inSlice())
        return;
    uint slot = item();
    uvec2 place = AT(places, slot);
    uint polarity = polarityAt(slot);
    for (uint eraser = 0u; eraser < constants.reachEnds.x; ++eraser)
        if (distanceIn(reachAt(eraser), place, polarity) < outside) {
            deleteFor(eraser, slot);
            return;
        }

    Offer offer = Offer(nobody, slot, outside);
    for (uint taker = constants.reachEnds.x; taker < constants.reachEnds.y; ++taker) {
        float squared = distanceIn(reachAt(taker), place, polarity);
        if (squared < offer.distanceSquared)
            offer = Offer(taker, slot, squared);
    }
    if (offer.taker != nobody) {
        atomicAdd(AT(tallies, offer.taker).offered, 1u);
        uint index = atomicAdd(totals.offers, 1u);
        if (index < constants.count)
            AT(offers, index) = offer;
    }
}
