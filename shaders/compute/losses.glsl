// Samples where particles are deleted. The including shader declares `totals` and `tallies`.

const uint annihilatedFate = 0u;
const uint erasedFate = 1u;
const uint takenFate = 2u;

void sampleLoss(uint fate, uvec2 place, uint by) {
    if (constants.sampling == 0u)
        return;
    uint slot = sampleSlot(atomicAdd(totals.sampled[fate], 1u), place);
    if (slot < sampleSize) {
        uint row = constants.reachEnds.w + fate * sampleSize + slot;
        AT(tallies, row).found = uvec2(by);
        AT(tallies, row).nearestPlace = place;
    }
}
