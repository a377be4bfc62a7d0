// The GLSL side of shaders/shared, and what every compute shader needs.

#define SHARED
#define INOUT(Type) inout Type
#define UNUSED(name) name
#define Real float
#define Real2 vec2
#define Real3 vec3
#define Whole uint

uint highProduct(uint a, uint b) {
    uint high, low;
    umulExtended(a, b, high, low);
    return high;
}

#include "shared/layouts.glsl"
#include "shared/place.glsl"

// Every buffer is indexed through AT. Software GL forgives a bad index, so tests compile with CHECKED to count them.
#ifdef CHECKED
layout(binding = 0) uniform atomic_uint indexFaults;

uint checkedIndex(uint index, int size) {
    if (index < uint(size))
        return index;
    atomicCounterIncrement(indexFaults);
    return 0u;
}
#define AT(array, index) array[checkedIndex(index, array.length())]
#else
#define AT(array, index) array[index]
#endif

// Large dispatches are two-dimensional, and may have a few groups to spare.
uint groupIndex() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

uint invocationIndex() {
    return groupIndex() * groupSize + gl_LocalInvocationID.x;
}
