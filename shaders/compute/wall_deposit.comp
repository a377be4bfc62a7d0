#version 430
// Each node of the walls' grid sums the particles of one plane around it.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) readonly restrict buffer Starts { uint starts[]; };
layout(std430, binding = 2) restrict buffer Density { float density[]; };
layout(std430, binding = 3) restrict buffer Results { Totals totals; };
layout(std430, binding = 4) readonly restrict buffer Polarities { uint polarities[]; };
#define TILE_BINDING 5

#include "compute/polarities.glsl"
#include "compute/tiles.glsl"

uvec2 node;
uint plane;
float sum;

void visit(uint slot) {
    if (constants.polarities[polarityAt(slot)].plane != plane)
        return;
    uvec2 place = AT(places, slot);
    NodeShares shares = nodeSharesOf(place);
    vec2 low = vec2(equal(shares.low, node));
    vec2 high = vec2(equal(shares.high, node));
    sum += dot(shares.weights, vec4(low.x * low.y, high.x * low.y, low.x * high.y, high.x * high.y));
}

#include "compute/passes.glsl"

#include "compute/neighbours.glsl"

void main() {
    if (!inSlice())
        return;
    uvec2 nodes = constants.sight.nodes;
    node = uvec2(item() % nodes.x, item() / nodes.x % nodes.y);
    plane = item() / nodes.x / nodes.y;
    sum = pass() > 0u ? AT(density, item()) : 0.0f;
    visitNeighbours(centreOfNode(node, nodes), length(constants.grid.unit * stepsPerWorld / vec2(nodes)));
    AT(density, item()) = sum;
}
