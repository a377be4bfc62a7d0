// What every stage of a step starts with.
#include "prelude.glsl"
#include "shared/cells.glsl"
#include "shared/scalar.glsl"

#include "shared/law.glsl"
#include "shared/mesh.glsl"
#include "shared/motion.glsl"

layout(std140, binding = 0) uniform Constants { StepConstants constants; };

float couplingOf(uint polarity, uint other) {
    return constants.polarities[polarity].couplings[other / 4u][other % 4u];
}
