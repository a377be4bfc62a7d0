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

float couplingOf(uint polarity, uint other) {
    return partOf(constants.polarities[polarity].couplings[other / 4u], other);
}
