#version 430
// Each node sums the particles around it. Unlike scattering with atomics, this keeps full precision at any density.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) readonly restrict buffer Starts { uint starts[]; };
layout(std430, binding = 2) restrict buffer Density { vec2 density[]; };
layout(std430, binding = 3) restrict buffer Results { Totals totals; };
layout(std430, binding = 4) readonly restrict buffer Polarities { uint polarities[]; };

#include "compute/polarities.glsl"

uvec2 centre;
vec2 sum;
uvec2 inLayer; // the polarities of the layer's two planes, as bits

void visit(uint slot) {
    uvec2 place = AT(places, slot);
    vec2 gap = offsetBetween(centre, place, vec2(constants.mesh) / stepsPerWorld);
    float weight = spline(gap.x) * spline(gap.y);
    sum += has(OPTIONS, coupled) ? weight * vec2((inLayer >> polarityAt(slot)) & 1u) : vec2(weight, 0.0f);
}

#include "compute/passes.glsl"

#include "compute/neighbours.glsl"

void main() {
    if (!inSlice())
        return;
    uvec2 mesh = constants.mesh;
    uint row = item() / mesh.x;
    inLayer = uvec2(0u);
    for (uint polarity = 0u; has(OPTIONS, coupled) && polarity < constants.tableSize; ++polarity)
        inLayer |= uvec2(equal(uvec2(constants.polarities[polarity].plane), row / mesh.y * 2u + uvec2(0u, 1u))) << polarity;
    centre = centreOfNode(uvec2(item() % mesh.x, row % mesh.y), mesh);
    sum = pass() > 0u ? AT(density, item()) : vec2(0.0f);
    visitNeighbours(centre, 1.5f * length(constants.grid.unit * stepsPerWorld / vec2(mesh)));
    AT(density, item()) = sum;
}
