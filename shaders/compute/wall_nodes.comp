#version 430
// Each node sums the smooth part of the push from the nodes of one plane that it sees. See NodeSights for the lists.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Density { float density[]; };
layout(std430, binding = 1) writeonly restrict buffer Felt { vec4 felt[]; };
#define TILE_BINDING 2
layout(location = 0) uniform uvec4 job; // the slice's first item and its end

#include "compute/tiles.glsl"

void main() {
    uint item = job.x + invocationIndex();
    if (item >= job.y)
        return;
    uvec2 nodes = constants.sight.nodes;
    uvec2 stencil = constants.sight.stencil;
    uint index = item % (nodes.x * nodes.y);
    Words sights = constants.parts.nodeSights;
    uint record = wordAt(sights, index);
    uint chunks = 2u * stencil.x / nodesPerChunk + 1u;
    uint word = record == 0u ? 0u : wordAt(sights, record);
    uint last = record == 0u ? 0u : word + min(wordAt(sights, word), 5u * chunks * (2u * stencil.y + 1u));
    vec4 sum = vec4(0.0f);
    while (word < last) {
        uint chunk = wordAt(sights, ++word);
        uvec2 first = uvec2(chunk % 256u, (chunk & ~partlySeenBit) / 256u);
        Words terms = constants.parts.stencil + (first.y * chunks + first.x) * 4u * nodesPerChunk;
        ivec2 corner = ivec2(index % nodes.x + first.x * nodesPerChunk, index / nodes.x + first.y) - ivec2(stencil);
        for (uint lane = 0u; lane < nodesPerChunk; ++lane) {
            ivec2 other = corner + ivec2(lane, 0);
            uvec2 inside = uvec2(other + ivec2(nodes)) % nodes;
            float weight = isBounded() && ivec2(inside) != other ? 0.0f : AT(density, item - index + inside.y * nodes.x + inside.x);
            if (has(chunk, partlySeenBit))
                weight *= float(wordAt(sights, word + 1u + lane / 4u) >> (lane % 4u * 8u) & 255u) / 255.0f;
            sum += weight * uintBitsToFloat(uvec4(wordAt(terms, lane), wordAt(terms, lane + nodesPerChunk),
                                                  wordAt(terms, lane + 2u * nodesPerChunk), wordAt(terms, lane + 3u * nodesPerChunk)));
        }
        word += has(chunk, partlySeenBit) ? nodesPerChunk / 4u : 0u;
    }
    AT(felt, item) = sum;
}
