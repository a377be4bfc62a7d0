// Meetings, lifetimes and deaths by terrain. A chance is a whole number of 2^-31.

SHARED bool happens(uint chance, uint key, uint stepKey) {
    return mixBits(key ^ stepKey) >> 1u < chance;
}

// Both particles come to the same answer.
SHARED bool pairMeets(uint chance, uint key, uint otherKey, uint stepKey) {
    return happens(chance, key + otherKey, mixBits(stepKey));
}

SHARED bool withers(TerrainTerms terrain, uint key, uint stepKey) {
    return happens(terrain.deaths, key, mixBits(~stepKey));
}

SHARED uint afterMeeting(uvec4 meets, uint other) {
    uint word = other < 8u ? (other < 4u ? meets.x : meets.y) : (other < 12u ? meets.z : meets.w);
    return (word >> (other % 4u * 8u)) & 255u;
}

// The fate of a particle that has met another, from what each of the two becomes.
SHARED uint fateOfMeeting(uint own, uint others) {
    return own == mostPolarities && others == mostPolarities ? annihilatedFate : metFate;
}

// An annihilation is shown once, at the first of its two particles by polarity and then by slot.
SHARED bool standsForItsPair(uint polarity, uint slot, uint otherPolarity, uint otherSlot) {
    return polarity != otherPolarity ? polarity < otherPolarity : slot < otherSlot;
}
