#version 430
// Adds each particle to the four nearest texels of its polarity, in fixed point.
#include "draw/view.glsl"

layout(std430, binding = 1) restrict buffer Density { uint density[]; };
layout(location = 2) uniform uvec4 texels; // columns and rows; polarities

void show(vec2 pixel, uint polarity, uint copy) {
    vec2 at = (pixel / extent.zw * 0.5f + 0.5f) * vec2(texels.xy) - 0.5f;
    if (any(lessThan(at, vec2(0.0f))) || any(greaterThanEqual(at, vec2(texels.xy - 1u))))
        return;
    uvec2 after = uvec2(fract(at) * float(splatSteps) + 0.5f);
    uvec2 before = splatSteps - after;
    uint first = texels.z * (uint(at.y) * texels.x + uint(at.x)) + min(polarity, texels.z - 1u);
    atomicAdd(AT(density, first), before.x * before.y);
    atomicAdd(AT(density, first + texels.z), after.x * before.y);
    atomicAdd(AT(density, first + texels.z * texels.x), before.x * after.y);
    atomicAdd(AT(density, first + texels.z * (texels.x + 1u)), after.x * after.y);
}
