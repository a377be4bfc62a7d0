// A place is a position as two 32-bit fractions of the world: wrapping is overflow, and the shortest offset is a
// signed difference. The lowest bit of x is 0, and that of y marks a deleted particle.

const float stepsPerWorld = 4294967296.0f;

// A dot is a place that is only drawn, and so can spare its lowest bits for the polarity.
SHARED uvec2 dotOf(uvec2 place, uint polarity) {
    return uvec2((place.x & ~(mostPolarities - 1u)) | polarity, place.y);
}

SHARED uint polarityOfDot(uvec2 drawn) {
    return drawn.x % mostPolarities;
}

SHARED uvec2 tagOf(uvec2 id, uint polarity) {
    return uvec2(id.x, id.y | polarity << 24u);
}

SHARED uvec2 idOfTag(uvec2 tag) {
    return uvec2(tag.x, tag.y & 0xffffffu);
}

SHARED uint polarityOfTag(uvec2 tag) {
    return (tag.y >> 24u) % mostPolarities;
}

SHARED bool isDeleted(uvec2 place) {
    return (place.y & 1u) != 0u;
}

SHARED uvec2 asDeleted(uvec2 place) {
    return uvec2(place.x, place.y | 1u);
}

// In world units.
SHARED vec2 offsetBetween(uvec2 from, uvec2 to, vec2 unit) {
    return vec2(ivec2((to | 1u) - (from | 1u))) * unit;
}

SHARED float distanceSquaredBetween(uvec2 from, uvec2 to, vec2 unit) {
    vec2 offset = offsetBetween(from, to, unit);
    return offset.x * offset.x + offset.y * offset.y;
}

// The same in a world that may have edges, across which there is no short cut.
SHARED vec2 offsetIn(uvec2 from, uvec2 to, vec2 unit, bool bounded) {
    return bounded ? vec2(ivec2((to >> 1u) - (from >> 1u))) * (2.0f * unit) : offsetBetween(from, to, unit);
}

SHARED float distanceSquaredIn(uvec2 from, uvec2 to, vec2 unit, bool bounded) {
    vec2 offset = offsetIn(from, to, unit, bounded);
    return offset.x * offset.x + offset.y * offset.y;
}

// For a box that may wrap.
SHARED bool isInBox(uvec2 place, uvec2 low, uvec2 high) {
    return !isDeleted(place) && place.x - low.x <= high.x - low.x && place.y - low.y <= high.y - low.y;
}

SHARED bool accepts(Reach reach, uvec2 place, uint polarity) {
    return !isDeleted(place) && has(reach.accepts, 1u << polarity);
}

// Reservoir sampling: where a loss goes, given how many came before it. From sampleSize up means nowhere.
SHARED uint sampleSlot(uint before, uvec2 place) {
    return before < sampleSize ? before : highProduct(((place.x | 1u) ^ (place.y | 1u) * 0x85ebca6bu) * 0x9e3779b1u, before + 1u);
}

// MurmurHash3's finaliser: each input bit flips about half of the output's, and 0 stays 0.
SHARED uint mixBits(uint value) {
    value = (value ^ (value >> 16u)) * 0x85ebca6bu;
    value = (value ^ (value >> 13u)) * 0xc2b2ae35u;
    return value ^ (value >> 16u);
}

// Random bits that belong to one particle, from the low and the high word of its id.
SHARED uint keyOfId(uvec2 id) {
    return mixBits(id.x + mixBits(id.y));
}

SHARED bool onOnePoint(uvec2 a, uvec2 b) {
    return (a | 1u) == (b | 1u);
}

// One slot from each of `samples` equal stretches of the sorted list, so that every region has its share.
SHARED uint comparedSlot(uint index, uint samples, uint count, uint key) {
    uint stretch = 0xffffffffu / samples;
    return samples == count ? index : highProduct(index * stretch + highProduct(mixBits(key + index), stretch), count);
}
