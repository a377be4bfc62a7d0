// Samples where particles are deleted or changed. The including shader declares `totals` and `tallies`.

void sampleFate(uint fate, uvec2 place, uint polarity, uint reach) {
    if (constants.sampling == 0u)
        return;
    uint slot = sampleSlot(atomicAdd(totals.sampled[fate], 1u), place);
    if (slot < sampleSize) {
        uint row = constants.reachEnds.w + fate * sampleSize + slot;
        AT(tallies, row).nearestPlace = place;
        AT(tallies, row).polarity = polarity;
        AT(tallies, row).reach = reach;
    }
}
