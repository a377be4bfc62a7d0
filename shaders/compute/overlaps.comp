#version 430
// Marks the particles that share their point with another, for move.comp to nudge.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) readonly restrict buffer Starts { uint starts[]; };
layout(std430, binding = 2) restrict buffer Overlaps { uint overlaps[]; };
layout(std430, binding = 3) restrict buffer Results { Totals totals; };

#include "compute/passes.glsl"

uvec2 self;
uint others;

void visit(uint slot) {
    uvec2 other = AT(places, slot);
    others += slot != item() && onOnePoint(self, other) ? 1u : 0u;
}

#include "compute/neighbours.glsl"

void main() {
    if (!inSlice())
        return;
    self = AT(places, item());
    others = pass() > 0u ? AT(overlaps, item()) : 0u;
    visitNeighbours(self, 0.0f);
    AT(overlaps, item()) = others;
}
