#version 430
// The pairs within the cutoff, and with the mesh solver the smooth part as well.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) readonly restrict buffer Starts { uint starts[]; };
layout(std430, binding = 2) readonly restrict buffer Channels { vec2 channels[]; };
layout(std430, binding = 3) restrict buffer AllSums { Sums sums[]; };
layout(std430, binding = 4) restrict buffer Results { Totals totals; };
layout(std430, binding = 5) readonly restrict buffer Polarities { uint polarities[]; };

#include "compute/couplings.glsl"
#include "compute/polarities.glsl"

uvec2 self;
uint polarity;
vec3 sum;

void visit(uint slot) {
    uvec2 other = AT(places, slot);
    float coupling = has(OPTIONS, coupled) ? sharedCoupling(polarity, polarityAt(slot)) : 1.0f;
    sum = addPair(sum, self.x, self.y, other.x, other.y, coupling, constants.law, OPTIONS);
}

#include "compute/passes.glsl"

#include "compute/neighbours.glsl"

vec3 gatherFromMesh() {
    uvec2 mesh = constants.mesh;
    uint planes = has(OPTIONS, coupled) ? constants.planes : 1u;
    uvec2 corner = uvec2(cellAlong(self.x, mesh.x), cellAlong(self.y, mesh.y)) + mesh - 1u;
    corner = uvec2(wrapped(corner.x, mesh.x), wrapped(corner.y, mesh.y));
    vec3 across = splineWeights(self.x, mesh.x);
    vec3 down = splineWeights(self.y, mesh.y);
    vec3 felt = vec3(0.0f);
    for (uint layer = 0u; layer < layerCount(planes); ++layer) {
        vec2 gathered[3] = vec2[](vec2(0.0f), vec2(0.0f), vec2(0.0f));
        for (uint row = 0u; row < 3u; ++row)
            for (uint column = 0u; column < 3u; ++column) {
                uint node = wrapped(corner.y + row, mesh.y) * mesh.x + wrapped(corner.x + column, mesh.x);
                for (uint channel = 0u; channel < 3u; ++channel)
                    if (channel < 2u || isPaired(layer, planes))
                        gathered[channel] +=
                            down[row] * across[column] * swapped(AT(channels, (3u * layer + channel) * mesh.x * mesh.y + node));
            }
        for (uint plane = 2u * layer; plane < min(2u * layer + 2u, planes); ++plane) {
            float coupling = has(OPTIONS, coupled) ? partOf(constants.polarities[polarity].planeCouplings[plane / 4u], plane) : 1.0f;
            felt = addPlane(felt, gathered[0], gathered[1], gathered[2], plane, planes, coupling);
        }
    }
    return felt;
}

void main() {
    loadCouplings();
    if (!inSlice())
        return;
    self = AT(places, item());
    polarity = polarityAt(item());
    if (pass() > 0u)
        sum = vec3(AT(sums, item()).push, AT(sums, item()).slope);
    else
        sum = vec3(0.0f, 0.0f, constants.polarities[polarity].slopeOffset) +
              (has(OPTIONS, lessSmoothPart) ? gatherFromMesh() : vec3(0.0f));
    visitNeighbours(self, constants.cutoff);
    AT(sums, item()) = Sums(sum.xy, sum.z, nobody);
}
