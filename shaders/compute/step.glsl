// What every stage of a step starts with.
#include "prelude.glsl"
#include "shared/cells.glsl"
#include "shared/scalar.glsl"

#include "shared/law.glsl"
#include "shared/mesh.glsl"
#include "shared/motion.glsl"

layout(std140, binding = 0) uniform Constants { StepConstants constants; };

// In place of indexing a vector by a variable, which has hung a GPU.
float partOf(vec4 column, uint index) {
    return has(index, 2u) ? (has(index, 1u) ? column.w : column.z) : (has(index, 1u) ? column.y : column.x);
}

uvec2 centreOfNode(uvec2 node, uvec2 nodes) {
    uvec2 halves = 2u * node + 1u;
    return halves * (0x80000000u / nodes) + halves * (0x80000000u % nodes) / nodes; // halves * 2^31 / nodes
}

float couplingOf(uint polarity, uint other) {
    return partOf(constants.polarities[polarity].couplings[other / 4u], other);
}
