#version 430
// Counts the particles in each cell. Deleted ones are not counted, which is how they leave the buffers.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) restrict buffer Counts { uint counts[]; };
layout(std430, binding = 2) writeonly restrict buffer Arrivals { uint arrivals[]; };

void main() {
    uint slot = invocationIndex();
    if (slot >= constants.slots)
        return;
    uvec2 place = AT(places, slot);
    if (!isDeleted(place))
        AT(arrivals, slot) = atomicAdd(AT(counts, cellOf(place, constants.grid.cells)), 1u);
}
