#version 430
// Lists each cell's old slots, in the order in which they happened to be counted.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) readonly restrict buffer Starts { uint starts[]; };
layout(std430, binding = 2) readonly restrict buffer Arrivals { uint arrivals[]; };
layout(std430, binding = 3) writeonly restrict buffer Order { uint order[]; };

void main() {
    uint slot = invocationIndex();
    if (slot >= constants.slots)
        return;
    uvec2 place = AT(places, slot);
    if (!isDeleted(place))
        AT(order, AT(starts, cellOf(place, constants.grid.cells)) + AT(arrivals, slot)) = slot;
}
